// Making a design's clock from a board's oscillator.
#pragma once

#include "export/export.h"
#include "project/board_file.h"

typedef struct {
    const char *method; // names a template: "direct", "divider" or the board's kind of PLL
    double board_hz;
    double hz; // what comes out: board_hz * multiply / (divide * output_divide)
    double multiply;
    unsigned divide;
    double output_divide;
} clock_plan;

// The nearest that the board can make. Fails if that is more than 1 % off.
bool clock_choose(const board_file *board, double hz, clock_plan *plan, GError **error);

// HDL that drives `output` and `locked` from `board_clk`. The caller frees it.
char *clock_text(const clock_plan *plan, export_language language, const char *output,
                 const char *locked, GError **error);
