// A complete project for a real board: sources, a wrapper, constraints and the vendor's script.
#pragma once

#include "export/export.h"
#include "project/board_file.h"

typedef struct {
    const char *name; // below the project's folder; interned
    char *text;
    const char *original; // the user's file that it is a copy of, or NULL; interned
} board_project_file;

typedef struct {
    GPtrArray *boards;
    const board_file *board;
    const char *name; // of the design, as a plain identifier; interned
    const char *top;  // interned
    double clock_hz;  // that the design gets
    GArray *files;    // of board_project_file
    GString *summary; // the pins and the notes, for people

    // Interned names of files, for the scripts.
    GPtrArray *sources; // in reading order
    GPtrArray *includes;
    GPtrArray *data;        // memory contents and cores
    GPtrArray *constraints; // the design's own, if it is used as it is
    const GPtrArray *defines;
} board_project;

// For the board that `p` names. A design in `language` keeps its own sources; any other is
// translated. Nothing is written yet.
board_project *board_project_new(const project *p, const netlist *design, export_language language,
                                 GError **error);
void board_project_free(board_project *bp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(board_project, board_project_free)

// Never replaces a file that porch did not write.
bool board_project_write(const board_project *bp, const char *folder, GError **error);

// For the parts below. They take `text`, and fail if it is NULL.
bool board_project_add(board_project *bp, const char *name, char *text);
bool board_project_add_template(board_project *bp, const char *name, const char *template_name,
                                const char *const *pairs, GError **error);
