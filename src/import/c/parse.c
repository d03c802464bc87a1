// From clang's JSON to the tree of ast.h: positions, statements and expressions.
#include "import/c/parser.h"

#include <string.h>

enum { ANY = UINT32_MAX };

const cJSON *c_json_member(const cJSON *json, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(json, key);
}

const char *c_json_text(const cJSON *json, const char *key)
{
    const char *text = cJSON_GetStringValue(c_json_member(json, key));
    return text ? text : "";
}

static const cJSON *first_item(const cJSON *json, const char *key)
{
    return cJSON_GetArrayItem(c_json_member(json, key), 0);
}

static uint32_t json_count(const cJSON *json, const char *key, uint32_t otherwise)
{
    double number = cJSON_GetNumberValue(c_json_member(json, key));
    return number >= 0 && number <= UINT32_MAX ? (uint32_t)number : otherwise;
}

// Within a macro, the position is where the macro is used.
static source_pos read_position(c_parser *p, const cJSON *json)
{
    const cJSON *expansion = c_json_member(json, "expansionLoc");
    if (expansion) {
        read_position(p, c_json_member(json, "spellingLoc"));
        return read_position(p, expansion);
    }
    if (!c_json_member(json, "col"))
        return (source_pos){0};
    if (*c_json_text(json, "file"))
        p->last.file = g_intern_string(c_json_text(json, "file"));
    p->last.line = json_count(json, "line", p->last.line);
    p->last.column = json_count(json, "col", 0);
    return p->last;
}

c_header c_parse_header(c_parser *p, const cJSON *json)
{
    const cJSON *range = c_json_member(json, "range");
    source_pos name = read_position(p, c_json_member(json, "loc"));
    source_pos begin = read_position(p, c_json_member(range, "begin"));
    source_pos end = read_position(p, c_json_member(range, "end"));
    return (c_header){.json = json,
                      .kind = c_json_text(json, "kind"),
                      .id = c_json_text(json, "id"),
                      .name = c_json_text(json, "name"),
                      .pos = name.file ? name : begin,
                      .end = end,
                      .inner = first_item(json, "inner")};
}

c_qualified c_parse_type(c_parser *p, const cJSON *json, const char *key)
{
    const cJSON *type = c_json_member(json, key);
    if (!type)
        return (c_qualified){c_type_void(), false};
    const char *written = c_json_text(type, "qualType");
    const c_qualified *alias =
        g_hash_table_lookup(p->aliases, c_json_text(type, "typeAliasDeclId"));
    if (alias)
        return (c_qualified){alias->type, alias->is_const || g_str_has_prefix(written, "const ")};
    c_qualified result = c_type_name_read(&p->names, written);
    if (result.type->kind == C_REFUSED && *c_json_text(type, "desugaredQualType"))
        return c_type_name_read(&p->names, c_json_text(type, "desugaredQualType"));
    return result;
}

c_node *c_new_node(c_parser *p, c_node_kind kind, source_pos pos)
{
    c_node *node = C_NEW(p->arena, c_node, 1);
    *node = (c_node){
        .kind = kind, .pos = pos, .type = c_type_void(), .operand_type = c_type_void(), .text = ""};
    return node;
}

static c_node *refuse(c_node *node, const char *why)
{
    node->kind = AST_REFUSED;
    node->text = why;
    return node;
}

static void make_room(c_parser *p, c_node *node, const cJSON *first, uint32_t more)
{
    for (; first; first = first->next)
        more++;
    node->children = C_NEW(p->arena, const c_node *, more);
}

static void add_children(c_parser *p, c_node *node, const cJSON *first, bool keep_gaps)
{
    for (const cJSON *json = first; json; json = json->next) {
        const c_node *child = c_parse_node(p, json);
        if (child || (keep_gaps && !json->child))
            node->children[node->count++] = child;
    }
}

void c_parse_children(c_parser *p, c_node *node, const cJSON *first)
{
    make_room(p, node, first, 0);
    add_children(p, node, first, false);
}

// The elements of a part-filled array come after its filler, which in C is always zero.
static void read_children(c_parser *p, c_node *node, const c_header *h)
{
    const cJSON *filler = first_item(h->json, "array_filler");
    make_room(p, node, h->inner,
              (uint32_t)cJSON_GetArraySize(c_json_member(h->json, "array_filler")));
    if (filler) {
        c_parse_node(p, filler);
        add_children(p, node, filler->next, false);
    }
    unsigned bindings = p->names.bindings->len;
    add_children(p, node, h->inner, g_str_equal(h->kind, "ForStmt"));
    if (node->kind == AST_BLOCK || node->kind == AST_FOR)
        c_type_names_leave(&p->names, bindings);
}

static void read_number(c_node *node, const cJSON *json)
{
    const cJSON *value = c_json_member(json, "value");
    node->value = cJSON_IsString(value) ? g_ascii_strtoull(value->valuestring, NULL, 10)
                                        : json_count(json, "value", cJSON_IsTrue(value) != 0);
}

// clang prints a string with its quotes, and with each odd byte as a letter or three octal digits.
static void read_string(c_parser *p, c_node *node, const char *quoted)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    quoted += g_str_has_prefix(quoted, "u8") ? 2 : 0;
    if (*quoted != '"') {
        refuse(node, "wide strings are outside porch's C; use a plain string");
        return;
    }
    char *bytes = c_arena_copy(p->arena, quoted);
    for (const char *c = quoted + 1; c[0] && c[1]; c++) {
        char byte = *c;
        if (byte == '\\' && strspn(c + 1, "01234567") >= 3) {
            byte = (char)((c[1] - '0') << 6 | (c[2] - '0') << 3 | (c[3] - '0'));
            c += 3;
        } else if (byte == '\\') {
            const char *letter = strchr(letters, *++c);
            byte = *(letter ? &meanings[letter - letters] : c);
        }
        bytes[node->value++] = byte;
    }
    bytes[node->value] = '\0';
    node->text = bytes;
}

static void read_name(c_parser *p, c_node *node, const cJSON *json)
{
    const cJSON *declaration = c_json_member(json, "referencedDecl");
    const c_node *known = g_hash_table_lookup(p->by_id, c_json_text(declaration, "id"));
    node->text = c_arena_copy(p->arena, c_json_text(declaration, "name"));
    if (known && known->kind == AST_NUMBER) {
        node->kind = AST_NUMBER;
        node->value = known->value;
    } else {
        node->variable = known;
    }
}

static void read_member(c_parser *p, c_node *node, const cJSON *json)
{
    const c_node *field = g_hash_table_lookup(p->by_id, c_json_text(json, "referencedMemberDecl"));
    node->is_arrow = cJSON_IsTrue(c_json_member(json, "isArrow"));
    node->value = field ? field->value : UINT64_MAX;
}

static void read_details(c_parser *p, c_node *node, const c_header *h)
{
    switch (node->kind) {
    case AST_NUMBER:
        read_number(node, h->json);
        break;
    case AST_STRING:
        read_string(p, node, c_json_text(h->json, "value"));
        break;
    case AST_NAME:
        read_name(p, node, h->json);
        break;
    case AST_MEMBER:
        read_member(p, node, h->json);
        break;
    case AST_CAST:
        node->text = g_intern_string(c_json_text(h->json, "castKind"));
        break;
    case AST_UNARY:
    case AST_BINARY:
    case AST_UPDATE:
        node->text = g_intern_string(c_json_text(h->json, "opcode"));
        node->is_postfix = cJSON_IsTrue(c_json_member(h->json, "isPostfix"));
        node->operand_type = c_parse_type(p, h->json, "computeResultType").type;
        break;
    case AST_SIZEOF:
        node->text = g_intern_string(h->name);
        node->operand_type =
            node->count ? node->children[0]->type : c_parse_type(p, h->json, "argType").type;
        break;
    default:
        break;
    }
}

// clang: ForStmt(start, unused, condition, step, body) and WhileStmt(condition, body)
// here:  AST_FOR(start, condition, step, body)
static c_node *as_for_loop(c_parser *p, c_node *node)
{
    const c_node **old = node->children;
    bool is_while = node->count == 2;
    node->children = C_NEW(p->arena, const c_node *, 4);
    node->children[0] = is_while ? NULL : old[0];
    node->children[1] = is_while ? old[0] : old[2];
    node->children[2] = is_while ? NULL : old[3];
    node->children[3] = old[node->count - 1];
    node->count = 4;
    return node->children[3] ? node : refuse(node, "this loop has no body");
}

typedef struct {
    const char *clang;
    c_node_kind kind;
    uint32_t least, most; // children
} node_form;

static const node_form forms[] = {
    {"ImplicitCastExpr", AST_CAST, 1, 1},
    {"IntegerLiteral", AST_NUMBER, 0, 0},
    {"DeclRefExpr", AST_NAME, 0, 0},
    {"MemberExpr", AST_MEMBER, 1, 1},
    {"BinaryOperator", AST_BINARY, 2, 2},
    {"UnaryOperator", AST_UNARY, 1, 1},
    {"CompoundAssignOperator", AST_UPDATE, 2, 2},
    {"ConditionalOperator", AST_CONDITIONAL, 3, 3},
    {"ArraySubscriptExpr", AST_INDEX, 2, 2},
    {"CallExpr", AST_CALL, 1, ANY},
    {"CStyleCastExpr", AST_CAST, 1, 1},
    {"CharacterLiteral", AST_NUMBER, 0, 0},
    {"CXXBoolLiteralExpr", AST_NUMBER, 0, 0},
    {"StringLiteral", AST_STRING, 0, 0},
    {"UnaryExprOrTypeTraitExpr", AST_SIZEOF, 0, 1},
    {"InitListExpr", AST_LIST, 0, ANY},
    {"ImplicitValueInitExpr", AST_ZERO, 0, 0},
    {"CompoundLiteralExpr", AST_LITERAL, 1, 1},
    {"StmtExpr", AST_BLOCK_VALUE, 1, 1},
    {"CompoundStmt", AST_BLOCK, 0, ANY},
    {"NullStmt", AST_BLOCK, 0, 0},
    {"DeclStmt", AST_DECLARATION, 0, ANY},
    {"IfStmt", AST_IF, 2, 3},
    {"SwitchStmt", AST_SWITCH, 2, 2},
    {"CaseStmt", AST_CASE, 2, 3},
    {"DefaultStmt", AST_DEFAULT, 1, 1},
    {"ForStmt", AST_FOR, 5, 5},
    {"WhileStmt", AST_FOR, 2, 2},
    {"DoStmt", AST_DO, 2, 2},
    {"BreakStmt", AST_BREAK, 0, 0},
    {"ContinueStmt", AST_CONTINUE, 0, 0},
    {"ReturnStmt", AST_RETURN, 0, 1},
};

static const node_form *find_form(const char *kind)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (g_str_equal(forms[i].clang, kind))
            return &forms[i];
    }
    return NULL;
}

static const char *refusal_for(c_parser *p, const c_node *node, const char *kind)
{
    static const char *const known[][2] = {
        {"GotoStmt", "hardware has no goto; use if, break, continue or an early return"},
        {"BinaryConditionalOperator", "write out the middle operand: a ? a : b"},
        {"DesignatedInitUpdateExpr", "compilers disagree on an initialiser that changes part of an "
                                     "earlier one; assign the field afterwards"},
        {"GCCAsmStmt", "hardware runs no instructions; write this in C"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(kind, known[i][0]))
            return known[i][1];
    }
    if (node->type->refusal)
        return node->type->refusal;
    g_autofree char *text = g_strdup_printf(
        "this construct (%s) is outside porch's C; use plain operators and statements", kind);
    return c_arena_copy(p->arena, text);
}

// Brackets, labels and attributes stand for what is in them.
static bool is_wrapper(const char *kind)
{
    static const char *const kinds[] = {"ParenExpr", "ConstantExpr", "LabelStmt", "AttributedStmt",
                                        NULL};
    return g_strv_contains(kinds, kind);
}

c_node *c_parse_node(c_parser *p, const cJSON *json)
{
    c_header h = c_parse_header(p, json);
    if (g_str_has_suffix(h.kind, "Decl"))
        return c_parse_declaration(p, &h);

    const node_form *form = find_form(h.kind);
    c_node *node = c_new_node(p, form ? form->kind : AST_REFUSED, h.pos);
    read_children(p, node, &h);
    if (!*h.kind || g_str_has_suffix(h.kind, "Attr") || g_str_has_suffix(h.kind, "Type") ||
        g_str_has_suffix(h.kind, "Comment"))
        return NULL;
    if (is_wrapper(h.kind) && node->count == 1)
        return (c_node *)node->children[0];

    node->type = c_parse_type(p, json, "type").type;
    node->end = h.end;
    if (!form || node->count < form->least || node->count > form->most)
        return refuse(node, refusal_for(p, node, h.kind));
    read_details(p, node, &h);
    return node->kind == AST_FOR ? as_for_loop(p, node) : node;
}

c_unit *c_unit_parse(const char *json, size_t length, const char *source, GError **error)
{
    cJSON *root = cJSON_ParseWithLength(json, length);
    if (!root) {
        error_at(error, (source_pos){.file = source},
                 "its statements or expressions nest more than about %d deep, the limit; use a "
                 "switch or a table for a long else-if chain",
                 CJSON_NESTING_LIMIT / 2);
        return NULL;
    }
    c_unit *unit = g_new0(c_unit, 1);
    unit->globals = g_hash_table_new(g_str_hash, g_str_equal);
    unit->rom_files = g_hash_table_new(g_str_hash, g_str_equal);
    unit->roms = g_ptr_array_new();
    unit->sources = g_ptr_array_new();

    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
    c_parser parser = {.unit = unit,
                       .arena = &unit->arena,
                       .names = c_type_names_new(&unit->arena),
                       .by_id = by_id,
                       .aliases = aliases};
    c_parse_node(&parser, root);
    c_type_names_clear(&parser.names);
    cJSON_Delete(root);
    return unit;
}

void c_unit_free(c_unit *unit)
{
    g_hash_table_unref(unit->globals);
    g_hash_table_unref(unit->rom_files);
    g_ptr_array_unref(unit->roms);
    g_ptr_array_unref(unit->sources);
    c_arena_clear(&unit->arena);
    g_free(unit);
}
