#include "sim/engine/samples.h"

#include <string.h>

samples *samples_new(const netlist *n)
{
    samples *s = g_new(samples, 1);
    guint words = n->registers->len + n->ports->len + 1;
    *s = (samples){g_array_new(FALSE, TRUE, words * (guint)sizeof(uint64_t)), n->registers->len,
                   n->ports->len};
    return s;
}

void samples_free(samples *s)
{
    g_array_unref(s->rows);
    g_free(s);
}

void samples_put(samples *s, unsigned row, const net_state *state, const pin_block *pins,
                 uint32_t clock)
{
    if (row >= s->rows->len) {
        row = s->rows->len;
        g_array_set_size(s->rows, row + 1);
    }
    memcpy(samples_registers(s, row), state->registers, s->register_count * sizeof(uint64_t));
    for (unsigned i = 0; i < s->port_count; i++) {
        const pin_channel *channel = &pins->channels[i];
        if (channel->mode == PIN_HELD || channel->mode == PIN_STREAMED)
            samples_inputs(s, row)[i] = pin_value_at(channel, clock);
    }
}

uint64_t *samples_registers(const samples *s, unsigned row)
{
    return (uint64_t *)(void *)s->rows->data +
           (size_t)row * (s->register_count + s->port_count + 1);
}

uint64_t *samples_inputs(const samples *s, unsigned row)
{
    return samples_registers(s, row) + s->register_count;
}
