// The lines of a design's source that are worth pointing a user at.
#pragma once

#include "netlist/netlist.h"

// Whether it is a line of the user's own, and not of the parts and models that porch ships.
bool origin_is_users(source_pos pos);

// Where one bit of a node is made: past the registers and wires that only pass it on. `fallback`
// if nothing tells.
source_pos origin_of_bit(const netlist *n, net_id id, unsigned bit, source_pos fallback);
