// Takes resets and clock dividers out of a design. A reset at rest becomes a constant. Registers
// that repeat every few clocks by themselves become constants too, in a netlist whose one step is
// that whole period; a pixel counter behind a divider is then a plain counter again.
#pragma once

#include "sim/engine/known.h"
#include "sim/engine/profile.h"

enum { FOLD_MAX_CLOCKS = 16 };

typedef struct {
    netlist *n;      // with the design's registers and memories
    unsigned clocks; // in one step
} folding;

// The netlist's ports are the design's, once for each clock of the step, and then two outputs. Its
// step is right unless one of them is 1. A step that starts in phase and is right ends in phase.
static inline unsigned fold_out_of_phase_port(const netlist *n)
{
    return n->ports->len - 2;
}

static inline unsigned fold_broken_port(const netlist *n)
{
    return n->ports->len - 1;
}

// Also moves the samples into phase.
folding fold(const netlist *design, const pin_block *pins, samples *taken, const net_state *state);

// For each register, whether its next value depends on its own. The caller frees it.
bool *fold_find_self_loops(const netlist *n);

// The part of a register's logic through which its value comes back: is `operand` of it?
bool fold_is_on_spine(const net_node *node, int operand);
