// The netlist's interpreter as a simulator: slow, and the measure of the others.
#include "netlist/interpret.h"
#include "netlist/passes.h"
#include "sim/backend.h"

typedef struct {
    sim base;
    const netlist *design;
    uint64_t *inputs, *values;
} interpreter;

bool sim_interpret_clock(sim *s, const netlist *n, uint32_t clock, uint64_t *inputs,
                         uint64_t *values)
{
    for (unsigned i = 0; i < n->ports->len; i++) {
        if (NET_PORT(n, i)->is_input)
            inputs[i] = pin_value_at(&s->pins->channels[i], clock);
    }
    net_evaluate(n, s->state, inputs, values);
    net_advance(n, values, s->state);
    s->counts.interpreted_clocks++;

    bool stop = false;
    for (unsigned i = 0; i < n->ports->len; i++) {
        if (!NET_PORT(n, i)->is_input)
            stop |= pin_put(&s->pins->channels[i], clock, values[NET_PORT(n, i)->node]);
    }
    return stop;
}

static uint32_t run(sim *s, uint32_t end)
{
    interpreter *self = (interpreter *)s;
    for (uint32_t clock = 0; clock < end; clock++) {
        if (sim_interpret_clock(s, self->design, clock, self->inputs, self->values))
            return clock + 1;
    }
    return end;
}

static void clear(sim *s)
{
    interpreter *self = (interpreter *)s;
    g_free(self->inputs);
    g_free(self->values);
}

sim *sim_new_interpreter(const netlist *design, pin_block *pins)
{
    g_assert(pins->channel_count == design->ports->len);
    interpreter *self = g_new(interpreter, 1);
    *self = (interpreter){
        .base = {.pins = pins, .state = net_state_new(design), .run = run, .clear = clear},
        .design = design,
        .inputs = g_new0(uint64_t, design->ports->len + 1),
        .values = g_new0(uint64_t, design->nodes->len)};
    return &self->base;
}
