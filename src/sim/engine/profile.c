#include "sim/engine/profile.h"

#include "netlist/interpret.h"

#include <string.h>

static void note(const profile *p, uint64_t *sets, size_t index, unsigned sample, bool fact)
{
    sets[index * p->words + sample / 64] |= (uint64_t)fact << sample % 64;
}

profile *profile_new(const netlist *n, const known_bits *phase, const samples *taken,
                     const net_state *state, unsigned most)
{
    unsigned register_count = n->registers->len;
    profile *p = g_new(profile, 1);
    p->count = MIN(taken->rows->len, most);
    p->words = p->count / 64 + 1;
    p->truths = g_new0(uint64_t, (size_t)p->words * n->nodes->len);
    p->changes = g_new0(uint64_t, (size_t)p->words * register_count + 1);
    p->bends = g_new0(uint64_t, (size_t)p->words * register_count + 1);
    p->ongoing = g_new0(uint64_t, (size_t)p->words * register_count + 1);

    g_autoptr(GArray) bits = g_array_new(FALSE, FALSE, sizeof(net_id));
    for (net_id id = 1; id < n->nodes->len; id++) {
        if (net_width(n, id) == 1)
            g_array_append_val(bits, id);
    }
    g_autofree uint64_t *values = g_new(uint64_t, n->nodes->len);
    g_autofree uint64_t *inputs = g_new0(uint64_t, n->ports->len + 1);
    g_autofree uint64_t *first = g_new(uint64_t, register_count + 1);
    g_autofree uint64_t *middle = g_new(uint64_t, register_count + 1);
    for (unsigned s = 0; s < p->count; s++) {
        unsigned row = (unsigned)((uint64_t)s * taken->rows->len / p->count);
        memcpy(inputs, samples_inputs(taken, row), taken->port_count * sizeof *inputs);
        for (unsigned r = 0; r < register_count; r++)
            first[r] = (samples_registers(taken, row)[r] & ~phase[r].mask) | phase[r].value;
        net_evaluate(n, &(net_state){.registers = first, .memories = state->memories}, inputs,
                     values);
        for (unsigned r = 0; r < register_count; r++)
            middle[r] = values[NET_REG(n, r)->next];
        net_evaluate(n, &(net_state){.registers = middle, .memories = state->memories}, inputs,
                     values);

        for (unsigned i = 0; i < bits->len; i++) {
            net_id id = g_array_index(bits, net_id, i);
            note(p, p->truths, id, s, values[id]);
        }
        for (unsigned r = 0; r < register_count; r++) {
            net_id next = NET_REG(n, r)->next;
            uint64_t bend = (values[next] - middle[r]) - (middle[r] - first[r]);
            note(p, p->changes, r, s, values[next] != middle[r]);
            note(p, p->ongoing, r, s, middle[r] != first[r]);
            note(p, p->bends, r, s, bend & net_mask(net_width(n, next)));
        }
    }
    return p;
}

void profile_free(profile *p)
{
    g_free(p->truths);
    g_free(p->changes);
    g_free(p->bends);
    g_free(p->ongoing);
    g_free(p);
}

const uint64_t *profile_truths(const profile *p, net_id one_bit_node)
{
    return p->truths + (size_t)one_bit_node * p->words;
}

const uint64_t *profile_changes(const profile *p, uint32_t reg)
{
    return p->changes + (size_t)reg * p->words;
}

const uint64_t *profile_bends(const profile *p, uint32_t reg)
{
    return p->bends + (size_t)reg * p->words;
}

const uint64_t *profile_ongoing(const profile *p, uint32_t reg)
{
    return p->ongoing + (size_t)reg * p->words;
}

static unsigned count_in(const profile *p, const uint64_t *set, const uint64_t *except)
{
    unsigned count = 0;
    for (unsigned w = 0; w < p->words; w++)
        count += (unsigned)__builtin_popcountll(set[w] & ~(except ? except[w] : 0));
    return count;
}

double profile_rate(const profile *p, const uint64_t *set, const uint64_t *except)
{
    return (double)count_in(p, set, except) / MAX(p->count, 1);
}

bool profile_always(const profile *p, net_id node, bool value, const uint64_t *except)
{
    unsigned outside = p->count - (except ? count_in(p, except, NULL) : 0);
    return count_in(p, profile_truths(p, node), except) == (value ? outside : 0);
}

void profile_unite(const profile *p, uint64_t *into, const uint64_t *set)
{
    for (unsigned w = 0; w < p->words; w++)
        into[w] |= set[w];
}

float *profile_truth_rates(const profile *p, const netlist *n)
{
    float *rates = g_new(float, n->nodes->len);
    for (net_id id = 0; id < n->nodes->len; id++)
        rates[id] = (float)profile_rate(p, profile_truths(p, id), NULL);
    return rates;
}
