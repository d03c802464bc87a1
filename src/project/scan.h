// What an HDL file defines and what it refers to, from its words alone. It is enough to find the
// top and the files that it needs, and never fails: errors are for the importer to report.
#pragma once

#include "base/error.h"

typedef enum {
    SCAN_MODULE,  // or an entity
    SCAN_PACKAGE, // or an interface
    SCAN_BODY,    // an architecture or a package body, which goes wherever its name is needed
    SCAN_MACRO,
} scan_kind;

typedef struct scan_file scan_file;

// All names are interned. Keys are in lower case, and a macro's starts with a backquote.
typedef struct {
    scan_kind kind;
    const char *name;
    const char *key;
    const scan_file *file;
    uint32_t line;
    GPtrArray *ports; // keys; may hold other words of the port list too
    GPtrArray *uses;  // the keys of what it may instantiate or import
    bool has_logic;   // it is more than a declaration of ports
} scan_unit;

struct scan_file {
    const char *path;
    const char *digest; // of the words, so equal for copies
    bool is_vhdl;
    GPtrArray *units;    // of scan_unit
    GPtrArray *uses;     // those of all its units and of the text between them
    GPtrArray *includes; // as written
};

// NULL if the file cannot be read.
scan_file *scan_read(const char *path);
void scan_free(scan_file *file);
