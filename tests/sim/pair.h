// The interpreter and the engine side by side on one netlist, with the same inputs.
#pragma once

#include "sim/engine/engine.h"
#include "support/support.h"

typedef struct {
    const netlist *n;
    GRand *rand;
    pin_block *pins[2];
    sim *sims[2]; // the interpreter, then the engine
} pair;

// `modes` has one for each port; NULL picks them at random.
pair pair_new(const netlist *n, const pin_mode *modes, bool background, uint32_t seed);
void pair_clear(pair *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pair, pair_clear)

// Fills the streamed inputs and, now and then, changes a held one.
void pair_drive(pair *p, uint32_t clocks, bool change_held);
void pair_hold(pair *p, unsigned port, uint64_t value);

// Runs a block, and returns the name of what differs after it, or NULL.
const char *pair_run(pair *p, uint32_t clocks);

typedef enum { SAMPLES_TRUE, SAMPLES_ONE, SAMPLES_NOISE } sample_style;
samples *pair_take_samples(pair *p, sample_style style);
