// One clock of a netlist with only some bits known: which bits of the rest follow?
#pragma once

#include "netlist/netlist.h"

typedef struct {
    uint64_t mask;  // the bits that are known
    uint64_t value; // 0 in the others
} known_bits;

// `registers` has an entry for each register, and `nodes` gets one for each node. `fixed` has one
// for each node too: where its mask is not 0, it overrides the node.
void known_evaluate(const netlist *n, const known_bits *registers, const known_bits *fixed,
                    known_bits *nodes);

static inline bool known_whole(const netlist *n, const known_bits *nodes, net_id id)
{
    return nodes[id].mask == net_mask(net_width(n, id));
}
