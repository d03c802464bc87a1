// From a project in Verilog, SystemVerilog, VHDL or a mix of them to its netlist.
#pragma once

#include "import/hdl/instance.h"
#include "project/project.h"

enum { HDL_TOOL_MEMORY_MIB = 8192 };

// How long a tool may take over a design: 120 s, or $PORCH_HDL_TIMEOUT.
unsigned hdl_tool_timeout_s(void);

typedef enum { HDL_FAILED, HDL_BUILT, HDL_UNKNOWN } hdl_outcome;

// Builds the module that `instance` names in the circuit's current scope, and appends its hdl_port
// to `ports`. It leaves an hdl_instance in the circuit for whatever its language does not define,
// and returns HDL_UNKNOWN, with no error, if that goes for the module itself.
typedef hdl_outcome hdl_front_end(const project *p, hdl_circuit *c, const hdl_instance *instance,
                                  GArray *ports, GError **error);

// A new circuit's first instance, taken out of it: the project's top, with its generics.
hdl_instance *hdl_top_instance(const project *p, hdl_circuit *c);

// Builds every instance that front ends have left in the circuit.
bool hdl_build_instances(const project *p, hdl_circuit *c, GError **error);

// Not swept. Its `sources` has every file that was read.
netlist *hdl_import(const project *p, GError **error);
