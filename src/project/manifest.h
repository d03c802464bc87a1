// Project files: Vivado's .xpr, ISE's .xise, Quartus's .qsf and .qip, Tiny Tapeout's info.yaml.
#pragma once

#include "project/project.h"

typedef struct {
    const char *path; // interned
    char *folder;
    const char *top; // interned, or NULL
    const char *part;
    double clock_hz;
    GPtrArray *files; // the listed files that exist: sources, cores and constraints
    GPtrArray *includes;
    GPtrArray *defines;
    GPtrArray *generics;
    GHashTable *labels; // interned: Tiny Tapeout's pin descriptions, by port bit
} manifest;

bool manifest_is_file(const char *path);

manifest *manifest_read(const char *path, GError **error);
void manifest_free(manifest *m);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(manifest, manifest_free)

// For the readers of each format.
void manifest_add_path(const manifest *m, GPtrArray *list, const char *path);
bool manifest_read_xml(manifest *m, GError **error);
bool manifest_read_yaml(manifest *m, GError **error);
