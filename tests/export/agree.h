// Checks an export from outside: by simulating it, and by linting it.
#pragma once

#include "sim/reference/reference.h"

// Fails unless the export, under Icarus or GHDL, gives the interpreter's outputs for random inputs.
void assert_export_agrees(const netlist *design, export_language language, uint32_t seed);

// The same for any HDL that has the design's ports.
void assert_hdl_agrees(const netlist *design, const reference_hdl *hdl, uint32_t seed);

// Fails unless Verilator's lint, with all warnings on, has nothing to say about the Verilog.
void assert_export_lints(const netlist *design);

// The export's text, which the caller frees.
char *export_of(const netlist *design, export_language language);
