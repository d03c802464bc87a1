// nextpnr's report, and its slowest path in terms of the user's source.
#pragma once

#include "export/board/bitstream.h"

typedef struct timing timing;

// Reads timing.report in `folder`, and fills in all of `report` but the seed.
timing *timing_read(const char *folder, bitstream_report *report, GError **error);
void timing_free(timing *t);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(timing, timing_free)

// A line for each register and named value on the path. Reads NAME.json and design.routed, the
// netlists before and after nextpnr. The caller frees it.
char *timing_describe_path(const timing *t, const char *name, const netlist *design);
