#include "sim/pair.h"

#include "support/random_netlist.h"

#include <string.h>

static unsigned below(GRand *rand, unsigned count)
{
    return g_rand_int(rand) % count;
}

pair pair_new(const netlist *n, const pin_mode *modes, bool background, uint32_t seed)
{
    pair p = {n, g_rand_new_with_seed(seed), {pin_block_new(), pin_block_new()}, {NULL}};
    for (unsigned i = 0; i < n->ports->len; i++) {
        pin_mode mode = below(p.rand, 2)    ? PIN_SAMPLED
                        : below(p.rand, 12) ? PIN_CHANGES
                                            : PIN_WATCHED;
        if (NET_PORT(n, i)->is_input)
            mode = i && below(p.rand, 8) == 0 ? PIN_STREAMED : PIN_HELD;
        for (int k = 0; k < 2; k++)
            pin_block_add(p.pins[k], modes ? modes[i] : mode, net_width(n, NET_PORT(n, i)->node));
    }
    g_autoptr(GError) error = NULL;
    p.sims[0] = sim_new_interpreter(n, p.pins[0]);
    p.sims[1] = sim_new_engine(n, p.pins[1], background, &error);
    assert_no_error(error);
    return p;
}

void pair_clear(pair *p)
{
    for (int k = 0; k < 2; k++) {
        sim_free(p->sims[k]);
        pin_block_free(p->pins[k]);
    }
    g_rand_free(p->rand);
}

void pair_drive(pair *p, uint32_t clocks, bool change_held)
{
    for (unsigned i = 0; i < p->n->ports->len; i++) {
        pin_channel *a = &p->pins[0]->channels[i];
        pin_channel *b = &p->pins[1]->channels[i];
        if (a->mode == PIN_HELD && change_held && below(p->rand, 8) == 0)
            a->value = b->value = random_value(p->rand, a->width);
        for (uint32_t c = 0; a->mode == PIN_STREAMED && c < clocks; c++) {
            uint64_t value = random_value(p->rand, a->width);
            pin_put(a, c, value);
            pin_put(b, c, value);
        }
    }
}

void pair_hold(pair *p, unsigned port, uint64_t value)
{
    p->pins[0]->channels[port].value = p->pins[1]->channels[port].value = value;
}

const char *pair_run(pair *p, uint32_t clocks)
{
    uint32_t ran = sim_run(p->sims[0], clocks);
    if (sim_run(p->sims[1], clocks) != ran)
        return "the block's length";
    for (unsigned i = 0; i < p->n->ports->len; i++) {
        const pin_channel *a = &p->pins[0]->channels[i];
        const pin_channel *b = &p->pins[1]->channels[i];
        bool same = a->change_count == b->change_count && a->value == b->value;
        for (uint32_t c = 0; c < ran; c++)
            same &= pin_value_at(a, c) == pin_value_at(b, c);
        if (!same)
            return NET_PORT(p->n, i)->name;
    }
    const net_state *a = sim_state(p->sims[0]);
    const net_state *b = sim_state(p->sims[1]);
    for (unsigned r = 0; r < p->n->registers->len; r++) {
        if (a->registers[r] != b->registers[r])
            return NET_REG(p->n, r)->name;
    }
    return memcmp(a->registers, b->registers, a->size) != 0 ? "a memory" : NULL;
}

samples *pair_take_samples(pair *p, sample_style style)
{
    samples *taken = samples_new(p->n);
    for (unsigned row = 0; row < (style == SAMPLES_ONE ? 1 : 600); row++) {
        pair_drive(p, 8, false);
        samples_put(taken, row, sim_state(p->sims[0]), p->pins[0], 0);
        assert_null(pair_run(p, 1 + below(p->rand, 8)));
        for (unsigned r = 0; style == SAMPLES_NOISE && r < p->n->registers->len; r++)
            samples_registers(taken, row)[r] =
                random_value(p->rand, net_width(p->n, NET_REG(p->n, r)->node));
    }
    return taken;
}
