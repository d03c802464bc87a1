// Experiments on a design: what would the picture be, were its state different? A trial borrows the
// lab's simulator, holds the inputs still, and leaves the lab as it was.
#pragma once

#include "lab/lab.h"

// Runs from `state` until so many pictures have ended, and returns a hash of the last.
uint64_t trial_picture(lab *l, const net_state *state, unsigned pictures);

// Takes `state` through reset.
void trial_reset(lab *l, net_state *state);

// A register that can reach the colour pins, and the bits of it that anything but itself reads.
typedef struct {
    uint32_t index;
    uint64_t mask;
} trial_register;

// An array of those, the nearest to the pins first. The caller frees it.
GArray *trial_colour_registers(lab *l);

// Its dotted name, which the caller frees, and where it changes.
char *trial_register_name(const lab *l, uint32_t index);
source_pos trial_register_pos(const lab *l, uint32_t index);
