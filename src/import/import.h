// From a project's sources to its netlist, in whatever language. No code of the user's runs.
#pragma once

#include "netlist/netlist.h"
#include "project/project.h"

// The result is swept but not narrowed, so every named signal has its true value. It comes from
// the cache while the project's settings, the tools and every file in its `sources` are unchanged.
netlist *import_design(const project *p, GError **error);
