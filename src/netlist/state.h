// What a design's flip-flops and RAMs hold, in one block of bytes: copying it is a snapshot. The
// interpreter and the engine share the layout. ROMs are not part of it.
#pragma once

#include "netlist/netlist.h"

enum { NET_STATE_SLACK = 256 }; // bytes after the block that a vector load may read

typedef struct {
    uint64_t *registers; // in the netlist's order; also the start of the block
    void **memories;     // for each, words of word_bytes(width) in the block; NULL for a ROM
    size_t size;         // of the block, in bytes
} net_state;

// The state at power-on.
net_state *net_state_new(const netlist *n);
void net_state_free(net_state *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(net_state, net_state_free)

// A word of a RAM or ROM; 0 if out of range.
uint64_t net_state_read(const netlist *n, const net_state *state, uint32_t memory,
                        uint64_t address);
