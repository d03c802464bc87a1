// What a kind of simulator gives sim.c. Its own struct starts with a `sim`.
#pragma once

#include "sim/sim.h"

struct sim {
    pin_block *pins;
    net_state *state;
    sim_counts counts;

    // Runs the block up to `end`, and returns where it stopped.
    uint32_t (*run)(sim *s, uint32_t end);

    void (*clear)(sim *s);
};

// One clock in the interpreter, from and to the pin block. `inputs` and `values` are as for
// net_evaluate. True if a watched pin changed.
bool sim_interpret_clock(sim *s, const netlist *n, uint32_t clock, uint64_t *inputs,
                         uint64_t *values);
