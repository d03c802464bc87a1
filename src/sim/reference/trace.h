// What a reference simulator is fed: a run of a design, as records of 64-bit words. A record stands
// for clocks in which no pin changes:
//
//   clocks and flags | stimulus: the inputs | response: the outputs that the engine gave
#pragma once

#include "base/pins.h"
#include "netlist/netlist.h"

#define TRACE_UNCHECKED (UINT64_C(1) << 32) // the record's outputs are not compared
#define TRACE_MIX (UINT64_C(1) << 33)       // a checksum is mixed after the record

// The design as a reference sees it. A position counts bits from the start of the stimulus or the
// response, and no port straddles two words.
typedef struct {
    const netlist *design;
    unsigned stimulus_words, response_words;
    unsigned *positions; // for each port
    // For the output of an inout pin, the stimulus bits that say where a device pulls it low.
    unsigned *pull_positions;
    int *twins; // for each port, the other half of its inout pin, or -1
} trace_layout;

// The design must outlive it.
trace_layout *trace_layout_new(const netlist *design);
void trace_layout_free(trace_layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trace_layout, trace_layout_free)

static inline unsigned trace_record_words(const trace_layout *layout)
{
    return 1 + layout->stimulus_words + layout->response_words;
}

// An empty array of records.
GArray *trace_new(const trace_layout *layout);

static inline uint64_t *trace_record(const trace_layout *layout, const GArray *trace, size_t index)
{
    return (uint64_t *)(void *)trace->data + index * trace_record_words(layout);
}

// Appends a block of clocks. `taps` has a PIN_SAMPLED channel for each port of the design.
void trace_append(const trace_layout *layout, GArray *trace, const pin_channel *taps,
                  uint32_t clocks, uint64_t flags);

// A port's value in a record.
uint64_t trace_get(const trace_layout *layout, const uint64_t *record, uint32_t port);
