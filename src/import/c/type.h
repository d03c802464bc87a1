// C's types, as the host's compilers lay them out.
//
// A value is a flat row of leaves, one for each scalar in it. Its columns are the leaves with array
// indices left out: `struct { int x, y; } a[8]` has 16 leaves in the 2 columns a.x and a.y.
#pragma once

#include "base/error.h"
#include "import/c/arena.h"

enum { C_MAX_LEAVES = 1 << 22 };

typedef enum { C_VOID, C_BOOL, C_INTEGER, C_POINTER, C_ARRAY, C_STRUCT, C_REFUSED } c_type_kind;

typedef struct c_type c_type;

typedef struct {
    const char *name; // "" for an anonymous struct
    const c_type *type;
    uint32_t leaf, column; // the first, within the struct
    source_pos pos;
} c_field;

struct c_type {
    c_type_kind kind;
    const char *name;    // of a struct: its first typedef, else its tag, else NULL
    const char *refusal; // why no object can have this type, or NULL
    source_pos pos;      // of the field that is to blame for that, if one is

    unsigned width; // of an integer, in bits
    bool is_signed;
    const c_type *declared; // of a bit-field: the type that it reads as

    const c_type *element; // of an array or a pointer
    uint32_t count;        // of elements or fields
    const c_field *fields;

    uint32_t leaves, columns;
    unsigned depth;       // of nesting
    uint64_t size, align; // in bytes; an alignment of 0 means that attributes hide the layout
};

static inline bool c_is_integer(const c_type *type)
{
    return type->kind == C_BOOL || type->kind == C_INTEGER;
}

static inline bool c_is_aggregate(const c_type *type)
{
    return type->kind == C_ARRAY || type->kind == C_STRUCT;
}

const c_type *c_type_void(void);
const c_type *c_type_bool(void);
const c_type *c_type_integer(unsigned width, bool is_signed); // 8, 16, 32 or 64 bits
const c_type *c_type_bit_field(c_arena *arena, const c_type *declared, uint64_t width);
const c_type *c_type_pointer(c_arena *arena, const c_type *element);
const c_type *c_type_array(c_arena *arena, const c_type *element, uint64_t count);
c_type *c_type_refused(c_arena *arena, const char *refusal);

// Makes `type` the struct of these members. Unnamed bit-fields have a NULL name, and only pad.
void c_type_complete_struct(c_arena *arena, c_type *type, const c_field *members, size_t count);

// Whether an object of one type can be used as the other.
bool c_type_equal(const c_type *a, const c_type *b);

// The field of a struct that a leaf is in.
const c_field *c_type_field_holding(const c_type *type, uint32_t leaf);

// One leaf of a type. `path` is as C writes it after the object's name, such as ".ball.x" or "[2]".
typedef struct {
    const c_type *type;
    uint32_t column;
    uint32_t word;  // its place in its column
    uint32_t words; // how many leaves the column has
    source_pos pos; // of its field
} c_leaf;

// Appends to `path`, which may be NULL.
c_leaf c_type_leaf(const c_type *type, uint32_t leaf, GString *path);

// Turns a leaf's path into its column's, in place: "a[3].y" becomes "a.y".
char *c_type_drop_indices(char *path);
