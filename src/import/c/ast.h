// The syntax tree of one C file, with names and types resolved. Reading it refuses nothing: what is
// outside the subset becomes a refused node or type, which is an error only if the design uses it.
#pragma once

#include "import/c/type.h"
#include "project/project.h"

// The children of each kind are given in order; one in brackets may be NULL.
typedef enum {
    AST_REFUSED, // `text` says why

    AST_NUMBER,      // `value`
    AST_STRING,      // `text`, of `value` bytes
    AST_NAME,        // `variable`, or if that is NULL the global or function called `text`
    AST_MEMBER,      // struct, or pointer if `is_arrow`; `value` is the field's index
    AST_INDEX,       // pointer and index, either way round
    AST_CALL,        // function, arguments...
    AST_CAST,        // operand; `text` is clang's kind of cast
    AST_UNARY,       // operand; `text` is the operator
    AST_BINARY,      // left, right; `text` is the operator
    AST_UPDATE,      // left, right; `text` is such as "+=", computed in `operand_type`
    AST_CONDITIONAL, // condition, then, otherwise
    AST_SIZEOF,      // of `operand_type`; `text` is "sizeof" or "alignof"
    AST_LIST,        // initialisers...; the elements past them are zero
    AST_ZERO,
    AST_LITERAL,     // initialiser: a compound literal
    AST_BLOCK_VALUE, // block: a GNU statement expression

    AST_BLOCK,       // statements...
    AST_DECLARATION, // variables...
    AST_VARIABLE,    // [initialiser]; `text` is its name
    AST_IF,          // condition, then, [otherwise]
    AST_SWITCH,      // selector, body
    AST_CASE,        // value, [last value], statement
    AST_DEFAULT,     // statement
    AST_FOR,         // [start], [condition], [step], body. A while loop is one too
    AST_DO,          // body, condition
    AST_BREAK,
    AST_CONTINUE,
    AST_RETURN,   // [value]
    AST_FUNCTION, // parameters..., body; `text` is its name
} c_node_kind;

typedef struct c_node c_node;

struct c_node {
    c_node_kind kind;
    source_pos pos;
    const c_type *type; // void for a statement; a function's is that of its result
    const c_type *operand_type;
    const char *text;
    uint64_t value;
    const c_node *variable;
    bool is_arrow, is_postfix;
    bool is_static, is_extern, is_const; // of a variable; a global is static
    source_pos end;                      // of a block: its closing brace
    uint32_t count;
    const c_node **children;
};

typedef struct {
    c_arena arena;
    GHashTable *globals;   // name to its AST_FUNCTION or AST_VARIABLE; a definition if there is one
    GHashTable *rom_files; // the name of a PORCH_ROM to the AST_STRING of its file
    GPtrArray *roms;       // their AST_VARIABLEs, in order
    GPtrArray *sources;    // the interned path of each file that clang read
    const char *library;   // interned: how the paths of <porch/...> headers start; may be NULL
} c_unit;

// Runs clang on a project's source.
c_unit *c_unit_load(const project *p, GError **error);

// Reads what `clang -Xclang -ast-dump=json` prints. `source` is for messages.
c_unit *c_unit_parse(const char *json, size_t length, const char *source, GError **error);

void c_unit_free(c_unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(c_unit, c_unit_free)
