// Copying logic from one netlist to another, with some nodes replaced. Only what is asked for is
// copied, so unused logic falls away, and it all goes through netlist/build.h again.
#pragma once

#include "netlist/netlist.h"

typedef struct {
    const netlist *from;
    netlist *to;
    net_id *map;  // for each node of `from`, its copy or NET_NONE
    bool flatten; // copies go to the top scope, so that equal logic of different scopes merges
} net_rewrite;

// Starts a new netlist with the scopes, registers and memories of `from`, in the same order, so
// both have the same state. It has no ports yet.
net_rewrite net_rewrite_begin(const netlist *from);

// Copies into an existing netlist, which may be `from` itself. Inputs and registers that are not
// in `map` must be of that same netlist, and stay as they are. Clear it when done.
net_rewrite net_rewrite_into(const netlist *from, netlist *to);

// The copy of a node. To replace one, set its entry in `map` before anything that reads it.
net_id net_rewrite_node(net_rewrite *rewrite, net_id id);

// Gives the new netlist, which has none yet, the same ports as the old. The two halves are for
// replacing nodes in between: the first adds all ports, the second connects the outputs.
void net_rewrite_ports(net_rewrite *rewrite);
void net_rewrite_inputs(net_rewrite *rewrite);
void net_rewrite_outputs(net_rewrite *rewrite);

// Copies the next states and memory writes, and returns the new netlist. With `all_signals` it
// keeps every named signal and the logic behind it; without, those that are copied anyway.
netlist *net_rewrite_finish(net_rewrite *rewrite, bool all_signals);

void net_rewrite_clear(net_rewrite *rewrite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(net_rewrite, net_rewrite_clear)
