// The scratch copy of a Verilog design that tools read: the modules that the top needs, repaired,
// with their includes and memory files, and the models of its vendor parts. Every file in it has a
// name of porch's choosing, so no path of the user's reaches a tool.
#pragma once

#include "base/scratch.h"
#include "import/hdl/instance.h"
#include "import/verilog/tokens.h"
#include "project/project.h"

typedef enum {
    VERILOG_USER,
    VERILOG_MODEL, // one of porch's, or generated from a core's description
} verilog_origin;

typedef struct {
    const char *path; // interned: the user's file, the core's description or the model
    char *name;       // in the scratch folder
    verilog_origin origin;
    verilog_tokens *tokens;
    char *repaired;      // its text after the repairs that every tool needs
    GPtrArray *includes; // of verilog_file
    bool is_plain;       // Verilog-2005, where SystemVerilog's keywords are ordinary names
    bool is_needed, is_included, is_ordered;
} verilog_file;

typedef struct {
    const char *name; // interned
    verilog_file *file;
    uint32_t first, end; // its tokens
    bool is_needed;
} verilog_module;

typedef struct {
    const project *project;
    scratch *scratch;
    GPtrArray *files;     // of verilog_file, which it owns
    GPtrArray *order;     // of verilog_file: those that a tool is to read, in that order
    GPtrArray *all;       // of verilog_module, which it owns
    GHashTable *modules;  // from a name to the verilog_module that counts
    GHashTable *unusable; // from the name of a core or a memory file to the GError that says why
    GPtrArray *read;      // the interned path of every file that the result depends on
    GPtrArray *tree;      // every path below the project's folder, once it was needed
    GHashTable
        *undeclared; // the interned "path:line:name" of each use of a name that is not declared
    const verilog_module *top; // NULL if no Verilog defines it
    char *top_parameters;      // "#(.A(1))" or "", once Yosys has run
} verilog_workspace;

// Reads the project and the models, and finds the module that `top` is an instance of.
verilog_workspace *verilog_workspace_new(const project *p, const hdl_instance *top, GError **error);
void verilog_workspace_free(verilog_workspace *w);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(verilog_workspace, verilog_workspace_free)

// Repairs the files that the top needs, writes them and fills `order`.
bool verilog_workspace_prepare(verilog_workspace *w, GError **error);

// Writes a file into the scratch folder.
bool verilog_workspace_write(const verilog_workspace *w, const char *name, const char *text,
                             GError **error);

// The project's defines and those that repairs and models rely on, as the text of a first file.
char *verilog_workspace_defines(const verilog_workspace *w, bool for_reference, GError **error);

// The file that has this name in the scratch folder, or NULL.
verilog_file *verilog_workspace_file(const verilog_workspace *w, const char *name);

// A name for a copy of `path` that is safe in any script.
char *verilog_scratch_name(char kind, unsigned number, const char *path);

// search.c: the file that `from` means by `name`, wherever in the project it is now and in any
// letter case. NULL with no error if there is none.
char *verilog_search(verilog_workspace *w, const verilog_file *from, const char *name,
                     GError **error);

// repair.c: rewrites what vendors' tools accept and ours do not, where the meaning is certain.
// Returns the new text, which the caller frees.
char *verilog_repair(const verilog_workspace *w, const verilog_file *file);

// The next two are for Yosys alone, so that a reference simulator checks them. The caller frees the
// text that they return.

// exits.c: the file's repaired text, with flags in place of disable, break, continue and return.
char *verilog_repair_exits(const verilog_file *file, GError **error);

// casts.c: that text, with size casts in a form that Yosys sizes rightly.
char *verilog_repair_casts(const verilog_workspace *w, const verilog_file *file, const char *text);

// resets.c: the repairs of asynchronous resets, and of resets with two sources.
void verilog_repair_resets(verilog_tokens *t);

// packages.c: spells out the package of each name that the file imports.
void verilog_qualify_imports(const verilog_workspace *w, verilog_file *file);

// arrays.c: the repairs of arrays that are given a list of values.
void verilog_repair_arrays(verilog_tokens *t);

// initials.c: spares Yosys the long initial blocks that fill memories.
void verilog_shorten_initials(verilog_tokens *t);

// races.c: for reference simulators, takes the races out of blocking assignments in clocked blocks.
void verilog_settle_races(verilog_tokens *t);

// races.c: the end of the procedural statement at `i`.
uint32_t verilog_statement_end(verilog_tokens *t, uint32_t i);

// strict.c: for reference simulators, rewrites the declarations that only synthesis accepts.
void verilog_make_strict(verilog_tokens *t);

// parts.c: makes the parameters of vendor parts those that their models declare.
void verilog_adapt_parts(const verilog_workspace *w, verilog_file *file);

// parts.c: the module's own spelling of a parameter, in any letter case; NULL if it has none such.
const char *verilog_parameter_name(const verilog_module *module, const char *name);

// data.c: copies the memory files that a file names, and makes it name the copies.
void verilog_copy_data(verilog_workspace *w, verilog_file *file);

// data.c: supplies a memory file whose name only elaboration revealed, or says why not.
bool verilog_supply_data(verilog_workspace *w, const char *name, source_pos pos, GError **error);

// data.c: the last line that indexes a memory before $readmem loads it, or 0 if nothing loads it.
// The memory is declared on `from_line`.
uint32_t verilog_last_line_before_load(const verilog_file *file, uint32_t from_line,
                                       const char *memory);
