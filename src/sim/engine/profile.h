// What a netlist does in each of a set of samples. Facts are sets with a bit for each sample, so
// that planning can see which events coincide.
#pragma once

#include "sim/engine/known.h"
#include "sim/engine/samples.h"

typedef struct {
    unsigned count; // of samples
    unsigned words; // in each set
    uint64_t *truths, *changes, *bends, *ongoing;
} profile;

// Runs two steps from each of at most `most` samples, with the bits of `phase` put into its
// registers, and records the second. Inputs that the samples lack are 0. `state` lends its RAMs.
profile *profile_new(const netlist *n, const known_bits *phase, const samples *taken,
                     const net_state *state, unsigned most);
void profile_free(profile *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(profile, profile_free)

const uint64_t *profile_truths(const profile *p, net_id one_bit_node);
const uint64_t *profile_changes(const profile *p, uint32_t reg);
const uint64_t *profile_bends(const profile *p, uint32_t reg);   // it moves unlike a clock before
const uint64_t *profile_ongoing(const profile *p, uint32_t reg); // it changed a clock before

// The share of the samples that are in `set` and not in `except`, which may be NULL.
double profile_rate(const profile *p, const uint64_t *set, const uint64_t *except);

// Whether a one-bit node has `value` in every sample outside `except`, which may be NULL.
bool profile_always(const profile *p, net_id node, bool value, const uint64_t *except);

void profile_unite(const profile *p, uint64_t *into, const uint64_t *set);

// For each node, how often it is 1. The caller frees it.
float *profile_truth_rates(const profile *p, const netlist *n);
