// From a board project to an iCE40 bitstream, with Yosys, nextpnr and IceStorm.
#pragma once

#include "export/board/board_project.h"

typedef struct {
    unsigned used, available;
} bitstream_usage;

typedef struct {
    bitstream_usage logic_cells, block_rams;
    double fmax_mhz, needed_mhz; // of the clock with the least margin; 0 if no path is clocked
    unsigned seed;               // of the placement
} bitstream_report;

typedef void (*bitstream_progress)(const char *step, void *data);

// Works in a scratch folder. A design that does not fit or is too slow is a PORCH_ERROR_DESIGN; the
// latter lists the slowest path in `design`'s own source.
GBytes *bitstream_build(const board_project *bp, const netlist *design, bitstream_report *report,
                        bitstream_progress progress, void *data, GError **error);

// Whether a file is an iCE40 bitstream.
bool bitstream_is_file(const char *path);

bool bitstream_flash(const board_file *board, const char *path, bitstream_progress progress,
                     void *data, GError **error);
