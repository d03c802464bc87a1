// What the user gave: a built-in name, a source file or a folder, resolved to sources and settings.
// The project owns all that it points to.
#pragma once

#include "base/error.h"

typedef enum { PROJECT_C, PROJECT_VERILOG, PROJECT_VHDL } project_language;

// The command line's overrides, each NULL when not given. They win over porch.ini.
typedef struct {
    char *top;
    char *clock; // such as "25.175MHz" or "50000000"
    char *board;
    GStrv defines;  // NAME or NAME=VALUE
    GStrv includes; // folders
    GStrv generics; // NAME=VALUE, for the top's parameters
} project_options;

void project_options_clear(project_options *options);

typedef struct {
    char *name;   // "pong"; for a C design also the prefix of its top
    char *folder; // absolute; holds porch.ini and tests/
    bool is_built_in;
    project_language language; // of the top

    // Each an array of strings. Paths are absolute.
    GPtrArray *sources; // in reading order; one file for C
    GPtrArray *includes;
    GPtrArray *defines;
    GPtrArray *generics;
    GPtrArray *cores; // vendors' descriptions of generated parts: .xci, .xco, PLL_bb.v and the like
    GPtrArray *constraints; // pin and clock constraint files
    GPtrArray *software;    // a co-design's C program
    GPtrArray *files;       // porch.ini and the project file, if there are any
    char *top;
    char *board;        // if the command line or porch.ini names one
    char *part;         // the FPGA, if a vendor's project file names it
    GHashTable *labels; // info.yaml's descriptions of pins, by names such as "ui[0]"; or NULL

    double clock_hz;    // of the clock port, if the command line or a project file says; else 0
    GKeyFile *settings; // porch.ini; empty if there is none. Port names keep their letter case
    GArray *entries;    // the same as ini_entry, with lines
} project;

project *project_open(const char *design, const project_options *options, GError **error);
void project_free(project *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(project, project_free)

// Where the design's saved data belongs. Does not make the folder. The caller frees it.
char *project_data_folder(const project *p);

// The line of porch.ini that holds a setting, for messages about it.
source_pos project_setting_pos(const project *p, const char *group, const char *key);

// The names of the built-in designs, sorted.
GStrv project_list_built_in(void);
