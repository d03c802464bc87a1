// Clocks picked from a run, each with its registers and inputs: all that planning knows of how a
// design behaves. A plan is exact whatever they say; they only decide how fast it is.
#pragma once

#include "base/pins.h"
#include "netlist/state.h"

typedef struct {
    GArray *rows; // each the registers, and then a word for each port
    unsigned register_count, port_count;
} samples;

samples *samples_new(const netlist *n);
void samples_free(samples *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(samples, samples_free)

// Stores the state and the inputs of one clock of the block in a row, or in a new one after all.
void samples_put(samples *s, unsigned row, const net_state *state, const pin_block *pins,
                 uint32_t clock);

uint64_t *samples_registers(const samples *s, unsigned row);
uint64_t *samples_inputs(const samples *s, unsigned row);
