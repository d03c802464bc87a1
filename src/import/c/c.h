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

// Adds the project's -D and -I to a compiler's command line.
void c_add_project_flags(GStrvBuilder *argv, const project *p);

// What a program needs to know to build a design with a C compiler and drive it.
typedef struct {
    GStrv port_fields; // for each port of the netlist, its field in NAME_in or NAME_out: "vga.hs"
    bool has_power_on;
    char *roms_source; // a C file that defines every PORCH_ROM array; valid also without any
} c_native;

// The design's top need not be sound; without one there are no port fields.
c_native *c_native_new(const project *p, GError **error);
void c_native_free(c_native *native);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(c_native, c_native_free)
