// Puts logic in an order to compute it in, skipping what is not needed: logic that only feeds one
// side of a multiplexer, or one operand of an AND or OR, goes behind a test of the other.
//
//   v = s ? f(x) : y   ->   if (s) { t = f(x); }  v = s ? t : y;
//
// In lanes, the test is whether any lane needs it.
#pragma once

#include "netlist/netlist.h"

// A value that is wanted, perhaps only under a condition.
typedef struct {
    net_id node;
    uint32_t only_if; // 1 plus the index of an earlier root of one bit, or 0 for always
    bool when;        // the value that that root must have; it must be wanted itself, too
} schedule_root;

typedef struct {
    const netlist *n;
    GArray *roots; // of schedule_root
    // Each of these has an entry a node, or is NULL.
    const bool *given;    // it is there already; constants always are
    const bool *in_lanes; // it is a vector
    const float *truth;   // how often a one-bit node is 1
    GArray *const *needs; // of net_id: what it needs in place of its operands. It must be a root
} schedule_job;

typedef struct {
    enum { STEP_COMPUTE, STEP_IF, STEP_IF_NOT, STEP_END_IF } what;
    net_id node;
    bool escapes; // it is read outside the `if` that computes it
} schedule_step;

// An array of schedule_step.
GArray *schedule(const schedule_job *job);

// Roughly the instructions that the job takes, on average.
double schedule_estimate(schedule_job job);

// Roughly the instructions that one node takes, for one clock or for all lanes.
double schedule_cost(const netlist *n, net_id id, bool in_lanes);
