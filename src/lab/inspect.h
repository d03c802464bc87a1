// Looking inside a design: every named signal at one clock, and the source lines behind a colour.
#pragma once

#include "lab/lab.h"

typedef struct {
    char *path; // dotted, such as "rally.ball.x"
    source_pos pos;
    net_id node; // for inspection_value
    unsigned width;
    bool is_signed;
    bool is_register;
} inspect_signal;

// The design's ports, then its registers and named values sorted by path, as an array of
// `inspect_signal` that the caller frees. It is good for the life of the lab.
GArray *inspect_signals(const lab *l);

// The values during one clock. It must not outlive the lab.
typedef struct inspection inspection;

// The clock that runs next.
inspection *inspect_now(lab *l);

// An earlier clock, such as lab_pixel_clock's; NULL if the history does not reach it. The lab is
// left as it was.
inspection *inspect_at(lab *l, uint64_t clock);

void inspection_free(inspection *i);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inspection, inspection_free)

uint64_t inspection_value(const inspection *i, net_id node);

typedef struct {
    source_pos pos;
    unsigned clocks_earlier; // through registers on the way to the pins
} inspect_cause;

// The source lines that chose the colour on the pins during `clock`, from the one that gave the
// value to the one nearest the pins, as an array of `inspect_cause` that the caller frees. The lab
// is left as it was.
GArray *inspect_colour(lab *l, uint64_t clock);
