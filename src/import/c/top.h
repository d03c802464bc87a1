// From a syntax tree to the netlist of the design whose top is NAME_tick.
#pragma once

#include "import/c/ast.h"
#include "netlist/netlist.h"

// `source` is the file that a missing top is reported in.
netlist *c_translate(const c_unit *unit, const char *name, const char *source, GError **error);
