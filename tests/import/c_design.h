// C designs for the importer's tests: a source in a scratch folder, and a comparison of its
// netlists with the same source built by the C compilers.
#pragma once

#include "base/scratch.h"
#include "netlist/netlist.h"
#include "project/project.h"

typedef struct {
    scratch *folder;
    char *path; // of d.c, whose top is d_tick unless a test says otherwise
    project *project;
} c_design;

// Line 1 of the file includes <stdbool.h> and <stdint.h>, so `source` starts on line 2.
c_design *c_design_new(const char *source);
void c_design_free(c_design *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(c_design, c_design_free)

// Fails the test on a refusal.
netlist *c_design_import(const char *source);

// Runs each design in `names` on seeded random inputs, and fails unless its pins and registers are
// those of gcc's and clang's builds on every clock: as imported, narrowed and flattened. The first
// `through_engine` also run on the engine.
void c_design_assert_agrees(const c_design *design, const char *const *names,
                            unsigned through_engine);
