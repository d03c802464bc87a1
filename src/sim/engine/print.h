// Logic as C statements, for one clock or for 64 at once. The macros that they use are in
// templates/engine. No name of the user's appears in them.
//
// Node 12 is the scalar s12 or the vector v12. A one-bit vector is a mask, a bit a lane; a wider
// one has lanes of 8, 16, 32 or 64 bits.
#pragma once

#include "netlist/range.h"
#include "sim/engine/schedule.h"

typedef struct printer printer;
struct printer {
    GString *out;
    const netlist *n;
    const net_range *ranges;
    const bool *in_lanes; // for each node; NULL where all are scalars
    GStringChunk *texts;
    GHashTable *helpers; // macro calls that must stand before the function

    // Prints the statements that define a node, if it is an input or a register or otherwise
    // special. Returns false to have it printed as an operator.
    bool (*special)(printer *p, net_id id);
    void *data;
};

printer print_begin(const netlist *n, bool (*special)(printer *p, net_id id), void *data);

// Ends the printer, and returns the function `run` with the statements as its body.
char *print_finish(printer *p);

void print_line(printer *p, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Text that lasts until print_finish.
const char *print_text(printer *p, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The bits of a word that holds `width` bits in lanes or in memory: 8, 16, 32 or 64.
unsigned print_word_bits(unsigned width);

const char *print_scalar(printer *p, net_id id);
const char *print_mask(printer *p, net_id id);                 // of a one-bit node
const char *print_lanes(printer *p, net_id id, unsigned bits); // with lanes of that many bits

// `value`, a vector with lanes of `bits` or, for 0, a scalar, with the bits past `width` cleared.
const char *print_cut(printer *p, const char *value, unsigned bits, unsigned width);

// Assigns to a node. For a vector, `value` is a mask if the node has one bit.
void print_assign(printer *p, net_id id, const char *value);

// Declares and computes the job's roots and all that they need. Fills in its `n` and `in_lanes`.
void print_logic(printer *p, schedule_job job);

// The memory with this index as an array, and the test that an address is within it.
const char *print_memory(printer *p, uint32_t memory);
const char *print_in_range(printer *p, uint32_t memory, net_id address);

// Adds what a memory's writes need to `roots`.
void print_add_write_roots(const netlist *n, uint32_t memory, GArray *roots);

GArray *print_roots_new(void);
void print_add_root(GArray *roots, net_id node); // one that is always wanted
