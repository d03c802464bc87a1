// What parse.c and declaration.c share while they read clang's JSON.
#pragma once

#include "import/c/ast.h"
#include "import/c/type_name.h"

#include <cJSON.h>

typedef struct {
    c_unit *unit;
    c_arena *arena;
    c_type_names names;
    GHashTable *by_id;   // clang's id of a variable, enumerator or field to its c_node
    GHashTable *aliases; // and of a typedef, struct or enum to its c_qualified
    source_pos last;     // clang leaves out a file or line that it has just printed
    unsigned blocks;     // how many are open
} c_parser;

// One JSON object's members that every node has. Reading a header moves `last`, so each object's
// must be read once, in the order of the text.
typedef struct {
    const cJSON *json;
    const char *kind, *id, *name;
    source_pos pos, end;
    const cJSON *inner; // the first child
} c_header;

c_header c_parse_header(c_parser *p, const cJSON *json);

// A member's text, or "".
const char *c_json_text(const cJSON *json, const char *key);
const cJSON *c_json_member(const cJSON *json, const char *key);

// The type in a member of a node.
c_qualified c_parse_type(c_parser *p, const cJSON *json, const char *key);

c_node *c_new_node(c_parser *p, c_node_kind kind, source_pos pos);

// Any node. NULL for one that means nothing to the machine, such as an attribute or a typedef.
c_node *c_parse_node(c_parser *p, const cJSON *json);

// Reads a list of siblings and adds those that are not NULL to a node without children.
void c_parse_children(c_parser *p, c_node *node, const cJSON *first);

// A node whose kind ends in "Decl".
c_node *c_parse_declaration(c_parser *p, const c_header *header);
