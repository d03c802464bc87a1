// Adding logic to a netlist. Every call folds constants, applies local identities and shares equal
// nodes, so the result may be a node that is already there. Mismatched widths are a fault in porch,
// and abort.
#pragma once

#include "netlist/netlist.h"

net_id net_const(netlist *n, unsigned width, uint64_t value); // drops bits past the width
net_id net_read(netlist *n, uint32_t memory, net_id address);
net_id net_not(netlist *n, net_id a);
net_id net_binary(netlist *n, net_op op, net_id a, net_id b); // NET_AND to NET_SLT
net_id net_and(netlist *n, net_id a, net_id b);
net_id net_or(netlist *n, net_id a, net_id b);
net_id net_parity(netlist *n, net_id a);
net_id net_mux(netlist *n, net_id select, net_id then, net_id otherwise);
net_id net_slice(netlist *n, net_id a, unsigned low, unsigned width);
net_id net_concat(netlist *n, net_id high, net_id low);

// Truncates or extends to `width`.
net_id net_resize(netlist *n, net_id a, unsigned width, bool is_signed);

// One bit: a == value, and a != 0.
net_id net_equals(netlist *n, net_id a, uint64_t value);
net_id net_nonzero(netlist *n, net_id a);

// The operator of `like`, on the operands in `like.in`. Not for inputs and registers.
net_id net_build(netlist *n, net_node like);

// Whether a node is a constant. `value` may be NULL.
bool net_is_const(const netlist *n, net_id id, uint64_t *value);
