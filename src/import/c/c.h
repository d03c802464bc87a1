// Hardware in C: from a design's source to its netlist. clang parses it; none of it runs.
//
//   clang.c    source to clang's syntax tree, as JSON
//   parse.c    JSON to the tree and types of ast.h
//   top.c      the tree to a netlist, by running one clock on symbols: see machine.h
#pragma once

#include "netlist/netlist.h"
#include "project/project.h"

// The result is not swept.
netlist *c_import(const project *p, GError **error);

// A C file that defines every PORCH_ROM array of the design, for a native build. It is valid also
// when there is none. The caller frees it.
char *c_roms_source(const project *p, GError **error);
