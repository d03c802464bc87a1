// Declarations: variables and functions become nodes; types go into the parser's tables.
#include "import/c/parser.h"

#include <string.h>

#define ROM_PREFIX "porch_rom_of_" // see include/porch/rom.h

static void remember_type(c_parser *p, const c_header *h, c_qualified meaning)
{
    c_qualified *copy = C_NEW(p->arena, c_qualified, 1);
    *copy = meaning;
    g_hash_table_insert(p->aliases, (char *)h->id, copy);
}

static void bind_tag(c_parser *p, const c_header *h, const c_type *type)
{
    g_autofree char *name = *h->name ? g_strconcat(" ", h->name, NULL)
                                     : g_strdup_printf(" %u:%u", h->pos.line, h->pos.column);
    c_type_names_bind(&p->names, name, (c_qualified){type, false});
    remember_type(p, h, (c_qualified){type, false});
}

static bool has_attribute(const c_header *h, const char *suffix)
{
    for (const cJSON *child = h->inner; child; child = child->next) {
        if (g_str_has_suffix(c_json_text(child, "kind"), suffix))
            return true;
    }
    return false;
}

// The value that clang worked out for a bit-field's width or an enumerator.
static bool constant_value(const cJSON *first, uint64_t *value, bool *is_negative)
{
    for (const cJSON *json = first; json; json = json->next) {
        const char *kind = c_json_text(json, "kind"), *text = c_json_text(json, "value");
        if (g_str_equal(kind, "ImplicitCastExpr"))
            return constant_value(cJSON_GetArrayItem(c_json_member(json, "inner"), 0), value,
                                  is_negative);
        if (g_str_equal(kind, "ConstantExpr")) {
            *value = g_str_equal(text, "true") ? 1 : g_ascii_strtoull(text, NULL, 10);
            *is_negative = *text == '-';
            return true;
        }
    }
    return false;
}

static void skip_children(c_parser *p, const c_header *h)
{
    for (const cJSON *child = h->inner; child; child = child->next)
        c_parse_node(p, child);
}

static c_field read_field(c_parser *p, const c_header *h, uint32_t *index)
{
    c_field field = {.name = c_arena_copy(p->arena, h->name),
                     .type = c_parse_type(p, h->json, "type").type,
                     .pos = h->pos};
    uint64_t width = 0;
    bool is_negative = false;
    if (c_json_member(h->json, "isBitfield") && constant_value(h->inner, &width, &is_negative)) {
        field.name = *field.name ? field.name : NULL;
        field.type = c_type_bit_field(p->arena, field.type, width);
    }
    if (field.name) {
        c_node *member = c_new_node(p, AST_NUMBER, h->pos);
        member->value = (*index)++;
        g_hash_table_insert(p->by_id, (char *)h->id, member);
    }
    skip_children(p, h);
    return field;
}

static void read_record(c_parser *p, const c_header *h)
{
    const c_qualified *earlier =
        g_hash_table_lookup(p->aliases, c_json_text(h->json, "previousDecl"));
    bool is_definition = c_json_member(h->json, "completeDefinition");
    // Pointers to a struct may be older than its definition, so that fills in the same type.
    c_type *type = earlier && (!is_definition || earlier->type->kind == C_REFUSED)
                       ? (c_type *)earlier->type
                       : c_type_refused(p->arena, "this struct is never defined");
    if (*h->name && type->kind == C_REFUSED && !type->name)
        type->name = c_arena_copy(p->arena, h->name);
    bind_tag(p, h, type);

    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(c_field));
    uint32_t index = 0;
    bool has_attributes = has_attribute(h, "Attr");
    for (const cJSON *child = h->inner; child; child = child->next) {
        if (g_str_equal(c_json_text(child, "kind"), "FieldDecl")) {
            c_header header = c_parse_header(p, child);
            c_field field = read_field(p, &header, &index);
            has_attributes |= has_attribute(&header, "Attr");
            g_array_append_val(members, field);
        } else {
            c_parse_node(p, child);
        }
    }
    if (!is_definition || type->kind != C_REFUSED)
        return;
    if (g_str_equal(c_json_text(h->json, "tagUsed"), "union")) {
        type->refusal = "a union's meaning depends on how bytes are laid out; use one integer, "
                        "with shifts and masks";
        return;
    }
    c_type_complete_struct(p->arena, type, (c_field *)members->data, members->len);
    if (has_attributes)
        type->align = 0;
    // One macro can define several structs at one position; the outermost ends last.
    bind_tag(p, h, type);
}

// An enum is unsigned unless it has a negative value, and as wide as an int unless it is packed.
static void read_enum(c_parser *p, const c_header *h)
{
    uint64_t value = 0, magnitudes = 0;
    bool is_negative = false, is_signed = false;
    for (const cJSON *child = h->inner; child; child = child->next) {
        c_header item = c_parse_header(p, child);
        if (g_str_equal(item.kind, "EnumConstantDecl")) {
            constant_value(item.inner, &value, &is_negative);
            c_node *number = c_new_node(p, AST_NUMBER, item.pos);
            number->value = value;
            g_hash_table_insert(p->by_id, (char *)item.id, number);
            is_signed |= is_negative;
            magnitudes |= is_negative ? ~value : value;
            is_negative &= ++value != 0;
        }
        skip_children(p, &item);
    }
    unsigned width = has_attribute(h, "PackedAttr") ? 8 : 32;
    while (width < 64 && magnitudes >> (width - is_signed))
        width *= 2;
    const c_qualified *earlier =
        g_hash_table_lookup(p->aliases, c_json_text(h->json, "previousDecl"));
    if (c_json_member(h->json, "fixedUnderlyingType"))
        bind_tag(p, h, c_parse_type(p, h->json, "fixedUnderlyingType").type);
    else
        bind_tag(p, h, earlier && !h->inner ? earlier->type : c_type_integer(width, is_signed));
}

// The struct or enum at the bottom of a typedef's tree of types.
static const c_qualified *innermost_tag(const c_parser *p, const cJSON *type)
{
    for (; type; type = cJSON_GetArrayItem(c_json_member(type, "inner"), 0)) {
        const cJSON *declaration = c_json_member(type, "decl");
        if (declaration && !g_str_equal(c_json_text(declaration, "kind"), "TypedefDecl"))
            return *c_json_text(declaration, "name")
                       ? NULL
                       : g_hash_table_lookup(p->aliases, c_json_text(declaration, "id"));
        if (declaration)
            return NULL;
    }
    return NULL;
}

static void read_typedef(c_parser *p, const c_header *h)
{
    // In `typedef struct { ... } ball`, clang already calls the struct "ball".
    const c_qualified *tag = innermost_tag(p, h->inner);
    unsigned bindings = p->names.bindings->len;
    if (tag) {
        g_autofree char *as_tag = g_strconcat(" ", h->name, NULL);
        c_type_names_bind(&p->names, h->name, *tag);
        c_type_names_bind(&p->names, as_tag, *tag);
    }
    c_qualified meaning = c_parse_type(p, h->json, "type");
    c_type_names_leave(&p->names, bindings);

    if (meaning.type->kind == C_STRUCT && !meaning.type->name)
        ((c_type *)meaning.type)->name = c_arena_copy(p->arena, h->name);
    if (has_attribute(h, "AlignedAttr") || has_attribute(h, "ModeAttr"))
        meaning.type = c_type_refused(p->arena, "this typedef's attribute is outside porch's C; "
                                                "leave it out");
    c_type_names_bind(&p->names, h->name, meaning);
    remember_type(p, h, meaning);
    skip_children(p, h);
}

static void note_rom(c_parser *p, const c_node *marker, const char *name)
{
    const c_node *array = g_hash_table_lookup(p->unit->globals, name);
    if (array && array->kind == AST_VARIABLE && marker->count &&
        marker->children[0]->kind == AST_STRING &&
        g_hash_table_insert(p->unit->rom_files, (char *)name, (c_node *)marker->children[0]))
        g_ptr_array_add(p->unit->roms, (c_node *)array);
}

// Of a global's declarations, the one with an initialiser counts, then one that is not extern.
static void declare_global(c_parser *p, c_node *variable)
{
    const c_node *known = g_hash_table_lookup(p->unit->globals, variable->text);
    if (!known || variable->count || (!known->count && !variable->is_extern))
        g_hash_table_insert(p->unit->globals, (char *)variable->text, variable);
}

static c_node *read_variable(c_parser *p, const c_header *h)
{
    c_node *node = c_new_node(p, AST_VARIABLE, h->pos);
    const char *storage = c_json_text(h->json, "storageClass");
    c_qualified type = c_parse_type(p, h->json, "type");
    node->text = c_arena_copy(p->arena, h->name);
    node->type = type.type;
    node->is_const = type.is_const;
    node->is_extern = g_str_equal(storage, "extern");
    bool is_global = node->is_extern || p->blocks == 0;
    node->is_static = is_global || g_str_equal(storage, "static");
    if (!is_global)
        g_hash_table_insert(p->by_id, (char *)h->id, node);
    c_parse_children(p, node, h->inner);
    if (has_attribute(h, "CleanupAttr"))
        node->type = c_type_refused(p->arena, "the cleanup attribute is outside porch's C; call "
                                              "the function yourself");
    if (is_global)
        declare_global(p, node);
    if (g_str_has_prefix(node->text, ROM_PREFIX))
        note_rom(p, node, node->text + strlen(ROM_PREFIX));
    return node;
}

// The text before the parameters, as in "ball_out (ball *, ball_in)". Other shapes, such as a
// pointer to an array, take their type from each call instead.
static const c_type *result_type(c_parser *p, const c_header *h)
{
    const char *text = c_json_text(c_json_member(h->json, "type"), "qualType");
    g_autofree char *result = g_strndup(text, strcspn(text, "("));
    return c_type_name_read(&p->names, result).type;
}

static void read_function(c_parser *p, const c_header *h)
{
    c_node *node = c_new_node(p, AST_FUNCTION, h->pos);
    node->text = c_arena_copy(p->arena, h->name);
    node->type = result_type(p, h);
    unsigned bindings = p->names.bindings->len;
    p->blocks++;
    c_parse_children(p, node, h->inner);
    p->blocks--;
    c_type_names_leave(&p->names, bindings);

    bool is_sound = node->count && node->children[node->count - 1]->kind == AST_BLOCK;
    for (uint32_t i = 0; i + 1 < node->count; i++)
        is_sound &= node->children[i]->kind == AST_VARIABLE && !node->children[i]->is_static;
    if (is_sound)
        g_hash_table_insert(p->unit->globals, (char *)node->text, node);
}

c_node *c_parse_declaration(c_parser *p, const c_header *h)
{
    if (g_str_equal(h->kind, "VarDecl") || g_str_equal(h->kind, "ParmVarDecl"))
        return read_variable(p, h);
    if (g_str_equal(h->kind, "FunctionDecl"))
        read_function(p, h);
    else if (g_str_equal(h->kind, "RecordDecl"))
        read_record(p, h);
    else if (g_str_equal(h->kind, "EnumDecl"))
        read_enum(p, h);
    else if (g_str_equal(h->kind, "TypedefDecl"))
        read_typedef(p, h);
    else
        skip_children(p, h);
    return NULL;
}
