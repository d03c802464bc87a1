// A netlist as readable, self-contained Verilog-2001 or VHDL-93. Returned strings belong to the
// caller.
#pragma once

#include "netlist/netlist.h"

typedef enum { EXPORT_VERILOG, EXPORT_VHDL } export_language;

typedef struct {
    export_language language;
    const char *top;        // the top module, and the prefix of the others; NULL for the design's
    bool no_initial_values; // for an ASIC: registers and RAMs get none. ROMs keep their contents
} export_options;

// The whole file, with an EXPORT_STAMP (export/output.h) in its first line. The top has the port
// `clk` and then the design's ports as [width-1:0], or std_logic and std_logic_vector. An input and
// an output of one name become an open-drain `inout`. Fails if the design's clocks were lowered.
char *export_text(const netlist *design, const export_options *options, GError **error);

// How the export spells the top module's name, and one of its ports: as they are, or escaped if the
// language has no such plain name.
char *export_top_name(export_language language, const char *name);
char *export_port_name(export_language language, const netlist *design, uint32_t port);

// The port of the other direction with the same name, or -1.
int export_port_twin(const netlist *design, uint32_t port);

// "v" or "vhd".
const char *export_extension(export_language language);
