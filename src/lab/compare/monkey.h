// A seeded player who knows no rules. It holds buttons and switches for random lengths of time,
// long enough for a game to be played, and also moves the mouse and types on the serial line.
#pragma once

#include "lab/lab.h"

typedef struct monkey monkey;

// A `rough` one also taps for a few clocks, starts in a hurry so that short runs see some action,
// and now and then presses reset. The lab must outlive it.
monkey *monkey_new(lab *l, uint32_t seed, bool rough);
void monkey_free(monkey *m);

// Makes the changes that are due, and returns the clocks until the next.
uint64_t monkey_act(monkey *m);

// A sixtieth of a second: what stands for a frame where the design makes none.
uint64_t monkey_frame_clocks(const lab *l);
