// Reading the types that clang writes as text, such as "const struct ball *(*)[4]".
#pragma once

#include "import/c/type.h"

typedef struct {
    const c_type *type;
    bool is_const; // of an array: its elements are
} c_qualified;

// The typedefs and tags in sight at one point of the source.
typedef struct {
    c_arena *arena;
    GHashTable *visible; // name to its innermost binding
    GPtrArray *bindings; // in the order of declaration
} c_type_names;

c_type_names c_type_names_new(c_arena *arena);
void c_type_names_clear(c_type_names *names);

// A tag's name starts with a space. A struct or enum without one is " LINE:COLUMN".
void c_type_names_bind(c_type_names *names, const char *name, c_qualified meaning);
const c_qualified *c_type_names_find(const c_type_names *names, const char *name);

// Forgets all but the first `count` bindings, at the end of a block.
void c_type_names_leave(c_type_names *names, unsigned count);

// Never fails: what is outside the subset comes back as a refused type.
c_qualified c_type_name_read(const c_type_names *names, const char *text);
