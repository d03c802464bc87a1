// A simulator: run N clocks, give me the pins. Results never depend on how the clocks are split
// into blocks, nor on the host's speed.
#pragma once

#include "base/pins.h"
#include "netlist/state.h"

typedef struct sim sim;

// `pins` has a channel for each port of `design`; its modes shape the simulator. Both must outlive
// it. Neither simulator runs any of the user's code.
sim *sim_new_interpreter(const netlist *design, pin_block *pins);

// The fast one. It starts at once and compiles itself, and later recompiles, as it sees how the
// design behaves. With `background` that happens on another thread and sim_run never waits for
// it, which suits a window. Fails if there is no compiler.
sim *sim_new_engine(const netlist *design, pin_block *pins, bool background, GError **error);

// Runs from 1 to PIN_BLOCK_CLOCKS clocks into the pin block; fewer only if a watched pin changes.
// Returns how many, which is also `pins->clocks`.
uint32_t sim_run(sim *s, uint32_t clocks);

// The state after the last clock. Between runs the caller may read it and overwrite it.
// net_evaluate on it gives every signal's value.
net_state *sim_state(sim *s);

// How the clocks so far were computed.
typedef struct {
    uint64_t vector_clocks, scalar_clocks, interpreted_clocks;
    unsigned compiles; // runs of the compiler; none when all came from the cache
} sim_counts;

sim_counts sim_count(const sim *s);

void sim_free(sim *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sim, sim_free)
