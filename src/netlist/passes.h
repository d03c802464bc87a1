// Passes over a whole netlist. Each returns a new one that behaves the same and has the same ports,
// registers and memories in the same order, so a state of one is a state of the other.
#pragma once

#include "netlist/netlist.h"

// Drops logic that no port, state or named signal reads.
netlist *net_sweep(const netlist *n);

// Shrinks every operator to the bits that can vary and that something reads. Scopes stay. A signal
// keeps its name where its logic survives, but may lose upper bits: inspect the original instead.
netlist *net_narrow(const netlist *n);

// Narrows, and merges equal logic across scopes. No signal is kept.
netlist *net_flatten(const netlist *n);
