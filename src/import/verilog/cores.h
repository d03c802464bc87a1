// Vendors' generated parts, rebuilt from their descriptions as modules around porch's models:
// Vivado's .xci, ISE's .xco, and the comments in Quartus's NAME_bb.v.
#pragma once

#include "base/error.h"

// The name of the module that the file describes. The caller frees it.
char *verilog_core_name(const char *path);

// That module as Verilog. The caller frees it.
char *verilog_core_module(const char *path, GError **error);

// quartus_core.c: the same, for NAME_bb.v.
char *verilog_quartus_module(const char *path, GError **error);
