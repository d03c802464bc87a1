// Spreads a long update over several clocks, so that no one clock has much to do.
//
//   start --> sequencer --> step: 1, 2, .. 15 on the clocks after `start`, otherwise 0
//
// Start it with the beam's frame_tick and `switch` on the step. Not modelled: waiting or looping
// within a sequence; a `start` during one is ignored.
#pragma once

#include <stdbool.h>

enum { SEQUENCER_IDLE = 0, SEQUENCER_STEPS = 15 };

typedef struct {
    unsigned step : 4;
} sequencer;

static inline unsigned sequencer_tick(sequencer *r, bool start)
{
    unsigned step = r->step;
    if (start || step != SEQUENCER_IDLE)
        r->step = step + 1; // wraps round to idle
    return step;
}
