// Which registers and RAMs a span may assume things of. Each broken assumption costs an exit from
// the span, so it is made only of what seldom breaks it, or only when something else does too.
#pragma once

#include "base/graph.h"
#include "sim/engine/profile.h"

typedef enum {
    KIND_HELD,      // keeps its value
    KIND_COUNTING,  // moves by the same stride every clock
    KIND_PIPELINED, // nothing assumed, and on no cycle: its input, a lane later
    KIND_LATCH,     // one bit on a cycle of its own, which has a closed form
    KIND_SUM,       // on a cycle of its own, it loads or adds: a prefix sum
    KIND_LINEAR,    // fed only by itself, through exclusive ors: a few table look-ups
    KIND_SERIAL,    // true feedback: a loop over the lanes
} register_kind;

typedef struct {
    const profile *seen;
    const pin_block *pins;
    double rare; // the highest rate of new exits that one register may bring

    register_kind *kinds; // held, counting or, for all others, pipelined
    bool *busy;           // for each memory: spans write to it
    uint64_t *exits;      // the samples that break an assumption
    uint64_t *ongoing;    // the samples that follow such a one

    // For the netlist that was last given to sort_cycles.
    graph *needs;  // over its nodes and, after them, its memories
    bool *varying; // for each node: it may differ between lanes
} sorting;

sorting *sort_new(const netlist *n, const profile *seen, const pin_block *pins, double rare);
void sort_free(sorting *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sorting, sort_free)

bool sort_agrees(const sorting *a, const sorting *b, const netlist *n);

// Finds the cycles that remain. Registers that only held ones feed become held too.
void sort_cycles(sorting *s, const netlist *n);

// A copy in which the selects that seldom let a register change, such as a once-a-frame pulse, are
// constants. The logic behind them falls away, and the `broken` port fires when they do.
netlist *sort_prune(const sorting *s, const netlist *n);
