// What the two halves of the span's generator share. The printer's data is a span_context.
#pragma once

#include "sim/engine/generate.h"

typedef struct {
    const plan *plan;
    const pin_block *pins;
} span_context;

// generate_span.c: gives a vector node the words at an address.
void span_print_load(printer *p, net_id id, const char *words);

// generate_loop.c. A loop leaves each lane's value of node 12 in the array a12.
void span_declare_loops(printer *p);
void span_print_loop(printer *p, unsigned index);
void span_print_stored(printer *p, net_id id);

// Moves each line of delays on, for the next span.
void span_print_slides(printer *p);

// Takes back the writes of lane `count` and later.
void span_print_undo(printer *p);
