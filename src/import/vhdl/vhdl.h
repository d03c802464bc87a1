// The front end for VHDL, through GHDL's netlist.
#pragma once

#include "import/hdl/hdl.h"
#include "import/vhdl/workspace.h"

// An hdl_front_end.
hdl_outcome vhdl_build(const project *p, hdl_circuit *c, const hdl_instance *instance,
                       GArray *ports, GError **error);

// The same, in a workspace that has the entity, and that the caller keeps.
bool vhdl_build_in(vhdl_workspace *w, hdl_circuit *c, const hdl_instance *instance, GArray *ports,
                   GError **error);
