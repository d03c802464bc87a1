// A netlist as bytes, for the cache. Only the build of porch that saved them may load them.
#pragma once

#include "netlist/netlist.h"

GBytes *net_save(const netlist *n);
netlist *net_load(GBytes *bytes);
