// An ASIC's flip-flops power up at random, so there a reset has to load the power-on state.
#pragma once

#include "netlist/netlist.h"

// The design with the output half of each two-way pin renamed, since a tile has no two-way wires.
netlist *asic_split_pins(const netlist *design);

// The design with one more input, last and active low, that loads every register's initial value
// and clears every RAM. A RAM that has contents, or is too big to clear at once, is an error.
netlist *asic_add_load(const netlist *design, const char *port, GError **error);
