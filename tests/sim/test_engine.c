// The engine against the interpreter. PORCH_TEST_SEEDS=FIRST,COUNT runs other seeds.
#include "netlist/build.h"
#include "sim/engine/engine.h"
#include "support/random_netlist.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const netlist *n;
    GRand *rand;
    pin_block *pins[2];
    sim *sims[2]; // the interpreter, then the engine
} pair;

static unsigned below(GRand *rand, unsigned count)
{
    return g_rand_int(rand) % count;
}

static pair pair_new(const netlist *n, uint32_t seed)
{
    pair p = {n, g_rand_new_with_seed(seed), {pin_block_new(), pin_block_new()}, {NULL}};
    for (unsigned i = 0; i < n->ports->len; i++) {
        pin_mode mode = below(p.rand, 2)    ? PIN_SAMPLED
                        : below(p.rand, 12) ? PIN_CHANGES
                                            : PIN_WATCHED;
        if (NET_PORT(n, i)->is_input)
            mode = i && below(p.rand, 8) == 0 ? PIN_STREAMED : PIN_HELD;
        for (int k = 0; k < 2; k++)
            pin_block_add(p.pins[k], mode, net_width(n, NET_PORT(n, i)->node));
    }
    g_autoptr(GError) error = NULL;
    p.sims[0] = sim_new_interpreter(n, p.pins[0]);
    p.sims[1] = sim_new_engine(n, p.pins[1], false, &error);
    assert_no_error(error);
    return p;
}

static void pair_clear(pair *p)
{
    for (int k = 0; k < 2; k++) {
        sim_free(p->sims[k]);
        pin_block_free(p->pins[k]);
    }
    g_rand_free(p->rand);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pair, pair_clear)

static void drive(pair *p, uint32_t clocks, bool change_held)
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

// Returns what differs after a block, or NULL.
static const char *run_both(pair *p, uint32_t clocks)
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

// True samples, a single one, or noise.
static samples *take_samples(pair *p, unsigned style)
{
    samples *taken = samples_new(p->n);
    for (unsigned row = 0; row < (style == 1 ? 1 : 600); row++) {
        drive(p, 8, false);
        samples_put(taken, row, sim_state(p->sims[0]), p->pins[0], 0);
        assert_null(run_both(p, 1 + below(p->rand, 8)));
        for (unsigned r = 0; style == 2 && r < p->n->registers->len; r++)
            samples_registers(taken, row)[r] =
                random_value(p->rand, net_width(p->n, NET_REG(p->n, r)->node));
    }
    return taken;
}

static void random_netlists_agree_under_any_profile_and_block_size(void **state)
{
    (void)state;
    const char *range = g_getenv("PORCH_TEST_SEEDS");
    char *rest = NULL;
    uint32_t first = range ? (uint32_t)strtoul(range, &rest, 10) : 0;
    uint32_t count = range ? (uint32_t)strtoul(rest + 1, NULL, 10) : 36;
    uint64_t vector_clocks = 0;
    for (uint32_t seed = first; seed < first + count; seed++) {
        g_autoptr(netlist) n = random_netlist(seed, 10 + seed % 70);
        g_auto(pair) p = pair_new(n, seed);
        engine_plan_from(p.sims[1], take_samples(&p, seed % 4 % 3));
        for (int block = 0; block < 120; block++) {
            uint32_t clocks = 1 + below(p.rand, below(p.rand, 3) ? 700 : 70);
            drive(&p, clocks, true);
            const char *difference = run_both(&p, clocks);
            if (difference)
                fail_msg("seed %u, block %d: %s differs", seed, block, difference);
        }
        vector_clocks += sim_count(p.sims[1]).vector_clocks;
    }
    assert_true(vector_clocks > (uint64_t)count * 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_netlists_agree_under_any_profile_and_block_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
