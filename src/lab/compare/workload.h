// A stretch of play reduced to its inputs, and the bare engine running through it: porch's side of
// a benchmark. reference_time is the other side, and computes the same checksum.
#pragma once

#include "lab/compare/play.h"
#include "sim/sim.h"

typedef struct {
    const trace_layout *layout;
    GArray *trace;   // with no responses; TRACE_MIX ends every block of PIN_BLOCK_CLOCKS
    uint64_t clocks; // from power-on
    uint64_t frames;

    netlist *design; // the layout's, with some outputs joined
    pin_block *pins;
    uint64_t *held_bits; // for each word of the stimulus, those of inputs that are not streamed
    sim *engine;
    net_state *power_on;
} workload;

// Plays that many frames to make it. The game's layout must outlive it.
workload *workload_new(play *game, uint64_t frames, GError **error);
void workload_free(workload *w);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workload, workload_free)

// Runs the engine through it from power-on, and returns the checksum of all outputs.
uint64_t workload_run(workload *w);
