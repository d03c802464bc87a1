// Pictures are often written as one OR of hundreds of rectangles, each for some rows. Held logic
// alone can tell that most of them are off in this line:
//
//   (row1 & a) | (row2 & b) | ...   ->   (row1 | row2 | ...) & ((row1 & a) | (row2 & b) | ...)
//
// The added test is hoisted, and lets the schedule skip the whole group.
#pragma once

#include "netlist/netlist.h"

// `varying` says for each node whether it may differ between lanes.
netlist *gate_wide_ors(const netlist *n, const bool *varying);
