// How to compute a span: 64 consecutive steps at once, in lanes. A step is one clock or, if the
// design is folded, a few. docs/engine.md gives the method.
#pragma once

#include "sim/engine/branching.h"
#include "sim/engine/fold.h"
#include "sim/engine/schedule.h"
#include "sim/engine/sort.h"

enum { LANES = 64 };

// How often a node is computed.
typedef enum {
    LEVEL_HOISTED, // once, before a run of spans
    LEVEL_SPAN,    // once in each span
    LEVEL_LANE,
} plan_level;

typedef struct {
    register_kind kind;
    //   counting    a is the stride, and b what the register really moves by
    //   pipelined   next = a
    //   latch       next = (value & a) ^ b
    //   sum         next = a ? b : value + b
    net_id a, b;
    // Linear: for each four bits of it and each of their values, what they add, by exclusive or, to
    // the lanes and to the next span's start.
    uint64_t *table;
    // Serial: it is the head of a line of `followers` plain delays, or is `delay` clocks behind the
    // head `a`. Those need no computing: they read the head's lanes further back.
    unsigned followers, delay;
} plan_register;

// One cycle of true feedback, computed lane after lane.
typedef struct {
    GArray *registers, *memories; // their indices
    GArray *reads;                // of net_id: the reads of those memories
    GArray *inputs;               // of net_id: what it takes from outside
    net_id run;                   // a leaf that stands for running it
    net_id busy;   // the lanes in which it would stir, if it had not yet; NET_NONE to run it always
    net_id enable; // the lanes in which it can stir at all, or NET_NONE if that is most
    double cost;
} plan_loop;

// The plan adds inputs of its own to the netlist.
typedef struct {
    enum {
        LEAF_STRIDE, // of a counting register: what it moves by in the first lane
        LEAF_CARRY,  // of a serial register: its value at the start of this span
        LEAF_LAST,   // of an output: its value before the first lane
        LEAF_LOOP,
    } kind;
    unsigned index;
} plan_leaf;

typedef struct {
    netlist *n;
    unsigned clocks;     // in a step
    unsigned port_count; // the design's
    unsigned first_leaf; // the port that is leaves[0]
    GArray *leaves;
    plan_register *registers;
    GArray *loops;
    bool
        *is_guarded; // for each of the design's ports: an output that the guards keep from changing

    // For each node.
    GArray *levels;  // of uint8_t
    GArray *loop_of; // of uint32_t: 1 plus the index of the loop that it is part of, or 0
    GArray **needs;  // as schedule_job has them
    bool *in_lanes, *is_hoisted;
    float *truth;

    GArray *roots, *hoisted_roots; // of schedule_root
    net_id out_of_phase, broken;   // as fold.h has them
    // 1 where an assumption breaks: for all lanes; as known before any loop runs; and the rest.
    net_id hoisted_guard, early_guard, late_guard;

    double exit_rate; // expected, per clock
    double cost;      // estimated instructions per clock
} plan;

#define PLAN_LOOP(p, i) (&g_array_index((p)->loops, plan_loop, i))

// The cheapest plan for a design that behaves like the samples. `state` is one that it was in.
plan *plan_new(const netlist *design, const pin_block *pins, const samples *taken,
               const net_state *state);
void plan_free(plan *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan, plan_free)

// The instructions that one clock takes without a span, roughly.
double plan_step_cost(const netlist *design);

// What each span computes, and what is computed once before a run of them.
schedule_job plan_span_job(const plan *p);
schedule_job plan_hoisted_job(const plan *p);

// The value of one of the design's ports, in one clock of the step.
net_id plan_port(const plan *p, unsigned port, unsigned clock);

// NULL if the node is not one of the plan's own leaves.
const plan_leaf *plan_leaf_of(const plan *p, net_id id);

// The rest is for the files that build a plan.
plan_level plan_level_of(const plan *p, net_id id);
uint32_t plan_loop_of(const plan *p, net_id id);
net_id plan_add_leaf(plan *p, plan_leaf leaf, unsigned width, plan_level level);

// feedback.c: gives each cycle a closed form or a loop.
void plan_feedback(plan *p, const sorting *sorted);

// guards.c
net_id plan_any_differs(netlist *n, GArray *checks); // of branching_item: a value and its own
void plan_guards(plan *p, const sorting *sorted);
