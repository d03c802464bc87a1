// What the readers of the formats share: a place to put words, and a scanner for the text ones.
//
// Where the caller leaves the width or the depth open, a reader runs twice: first to measure.
#pragma once

#include "import/memory/memory.h"

// A number as a file writes it.
typedef struct {
    uint64_t limbs[MEMORY_MAX_WIDTH / 64 + 1]; // its magnitude, low limb first
    unsigned used;                             // limbs; the others mean nothing
    bool is_negative;
} memory_number;

typedef struct {
    memory_shape shape;
    memory_image *image; // NULL while measuring
    unsigned width;      // the least that holds what was put, or what the file declares
    uint64_t depth;
    bool is_declared, has_negative;
    unsigned widest_positive;
    uint64_t limbs_put;
    source_pos pos; // for messages; the readers of text keep its line
    const char *at; // the rest of the text
    GError **error;
} memory_loader;

// Every function below that returns false has set the error.
bool memory_fail(memory_loader *l, const char *format, ...) G_GNUC_PRINTF(2, 3);

// For a file that states its own size.
bool memory_declare(memory_loader *l, unsigned width, uint64_t depth);

bool memory_put(memory_loader *l, uint64_t address, const memory_number *value);
bool memory_put_word(memory_loader *l, uint64_t address, uint64_t value);

// The width that a number needs: as two's complement if it is negative.
unsigned memory_number_width(const memory_number *value);

// Replaces a number with its low `width` bits, read as unsigned.
void memory_number_wrap(memory_number *value, unsigned width);

// Scanning. `memory_skip` passes white space, and comments from `line_comment` (may be NULL) to the
// end of the line; none of the others skips anything.
void memory_skip(memory_loader *l, const char *line_comment);
bool memory_skip_comment(memory_loader *l, const char *open, const char *close);
bool memory_next_is(memory_loader *l, const char *token); // takes it if so, in any letter case
bool memory_expected(memory_loader *l, const char *what);

// Digits, maybe after a minus sign. With `verilog`, _ may separate them, and x and z are 0.
bool memory_scan_number(memory_loader *l, unsigned radix, bool verilog, memory_number *value);
bool memory_scan_count(memory_loader *l, unsigned radix, uint64_t *count);

bool memory_load_mif(memory_loader *l);
bool memory_load_coe(memory_loader *l);
bool memory_load_hex(memory_loader *l);
bool memory_load_png(memory_loader *l);
bool memory_load_wav(memory_loader *l);
