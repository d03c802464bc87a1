// What values a node can take, as an interval of its unsigned reading and one of its signed.
#pragma once

#include "netlist/netlist.h"

typedef struct {
    uint64_t low, high;
    int64_t signed_low, signed_high;
} net_range;

// A range for each node, whatever the inputs and the state are. The caller frees it.
net_range *net_ranges(const netlist *n);

// The fewest low bits from which the value follows by extension, and whether with its sign.
unsigned net_range_bits(net_range range, bool *is_signed);
unsigned net_range_signed_bits(net_range range);
