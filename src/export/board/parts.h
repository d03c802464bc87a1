// The makers of a board project's files, each in a file of its own. Where they take a wrapper, it
// is NULL for a design that is for this board already and is used as it is.
#pragma once

#include "export/board/board_project.h"
#include "export/board/wrapper.h"

// top.c: the text of the top, which joins the clock, the glue and the design. `core` is the design
// as translated, or NULL if it keeps its own sources.
char *top_text(const board_project *bp, const wrapper *w, const project *p, const netlist *glue,
               const netlist *core, GError **error);

// copies.c: the user's own files.
bool copies_add_sources(board_project *bp, const project *p, const netlist *design, GError **error);
bool copies_add_constraints(board_project *bp, const project *p, const binding *b, GError **error);
bool copies_add_software(board_project *bp, const project *p, GString *list, GError **error);

// scripts.c: constraints, and the script for the board's tools.
bool scripts_add(board_project *bp, const wrapper *w, const project *p, GError **error);

// component.c: a peripheral's Platform Designer component and device-tree node.
bool component_add(board_project *bp, const wrapper *w, GError **error);

// documents.c: the summary, the README and porch.ini.
bool documents_add(board_project *bp, const wrapper *w, const project *p, GError **error);
