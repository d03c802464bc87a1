// The two C files that the engine compiles. Each defines one function, `run`.
#pragma once

#include "sim/engine/plan.h"
#include "sim/engine/print.h"

// Runs from `clock` towards `end` of the block, and returns where it stopped, plus RUN_FLAG or not.
// `memories` is the state's, with the ROMs filled in.
typedef uint32_t (*generated_run)(uint64_t *registers, void *const *memories, pin_channel *channels,
                                  uint32_t clock, uint32_t end);
enum { RUN_FLAG = 1 << 30 };

// Steps one clock at a time. The flag means that a watched pin has changed.
char *generate_step(const netlist *n, const pin_block *pins, GError **error);

// Runs in lanes until a guard fires. The flag means that it cannot start in this clock's phase.
char *generate_span(const plan *span, const pin_block *pins, GError **error);

// For both: an input or register as it is at `clock`, and the file around the function's body.
bool generate_leaf(printer *p, const pin_block *pins, net_id id);
char *generate_file(const char *body, bool with_lanes, GError **error);
