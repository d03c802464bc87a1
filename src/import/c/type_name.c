#include "import/c/type_name.h"

#include <limits.h>
#include <string.h>

enum { MAX_DECLARATORS = 64 };

typedef struct binding {
    char *name;
    c_qualified meaning;
    struct binding *hidden;
} binding;

c_type_names c_type_names_new(c_arena *arena)
{
    return (c_type_names){arena, g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new()};
}

void c_type_names_clear(c_type_names *names)
{
    g_hash_table_unref(names->visible);
    g_ptr_array_unref(names->bindings);
}

void c_type_names_bind(c_type_names *names, const char *name, c_qualified meaning)
{
    binding *b = C_NEW(names->arena, binding, 1);
    *b = (binding){c_arena_copy(names->arena, name), meaning,
                   g_hash_table_lookup(names->visible, name)};
    g_hash_table_insert(names->visible, b->name, b);
    g_ptr_array_add(names->bindings, b);
}

const c_qualified *c_type_names_find(const c_type_names *names, const char *name)
{
    const binding *b = g_hash_table_lookup(names->visible, name);
    return b ? &b->meaning : NULL;
}

void c_type_names_leave(c_type_names *names, unsigned count)
{
    while (names->bindings->len > count) {
        binding *b = g_ptr_array_steal_index(names->bindings, names->bindings->len - 1);
        g_hash_table_insert(names->visible, b->name, b->hidden);
    }
}

typedef struct {
    const c_type_names *names;
    const char *at;
    unsigned declarators;
} reader;

static c_qualified refused(const reader *r, const char *refusal)
{
    return (c_qualified){c_type_refused(r->names->arena, refusal), false};
}

static c_qualified unknown(const reader *r)
{
    return refused(r, "this type is outside porch's C; use bool, integers, enums, structs, arrays "
                      "and pointers to them");
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (c & 0x80);
}

static bool take(reader *r, const char *token)
{
    r->at += strspn(r->at, " ");
    size_t length = strlen(token);
    if (strncmp(r->at, token, length) != 0 ||
        (is_word_character(*token) && is_word_character(r->at[length])))
        return false;
    r->at += length;
    return true;
}

static void take_word(reader *r, GString *word)
{
    for (r->at += strspn(r->at, " "); is_word_character(*r->at); r->at++)
        g_string_append_c(word, *r->at);
}

static bool take_qualifiers(reader *r)
{
    bool is_const = false;
    for (;;) {
        if (take(r, "const"))
            is_const = true;
        else if (!take(r, "volatile") && !take(r, "restrict") && !take(r, "__restrict"))
            return is_const;
    }
}

// unnamed = "(unnamed struct at " file ":" line ":" column ")"
static void take_position(reader *r, GString *name)
{
    for (const char *colon = r->at; (colon = strchr(colon, ':')); colon++) {
        const char *column = colon + 1 + strspn(colon + 1, "0123456789");
        const char *end = *column == ':' ? column + 1 + strspn(column + 1, "0123456789") : column;
        if (column > colon + 1 && end > column + 1 && *end == ')') {
            g_string_append_len(name, colon + 1, end - colon - 1);
            r->at = end + 1;
            return;
        }
    }
}

// tag = { name "::" } ( name | unnamed )
static c_qualified read_tag(reader *r)
{
    g_autoptr(GString) name = g_string_new(NULL);
    do {
        g_string_assign(name, " ");
        if (take(r, "(unnamed") || take(r, "(anonymous"))
            take_position(r, name);
        else
            take_word(r, name);
    } while (take(r, "::"));

    const c_qualified *found = c_type_names_find(r->names, name->str);
    // A struct without a tag goes by the name of its typedef.
    if (!found)
        found = c_type_names_find(r->names, name->str + 1);
    return found ? *found : unknown(r);
}

// integer = [ "signed" | "unsigned" ] ( "char" | "short" | "int" | "long" | "long long" )
static const c_type *read_integer(reader *r)
{
    bool is_unsigned = take(r, "unsigned"), is_signed = take(r, "signed");
    if (take(r, "char"))
        return c_type_integer(8, is_signed || (!is_unsigned && CHAR_MIN < 0));
    if (take(r, "short"))
        return c_type_integer(16, !is_unsigned);
    if (take(r, "int"))
        return c_type_integer(32, !is_unsigned);
    if (take(r, "long long"))
        return c_type_integer(64, !is_unsigned);
    return take(r, "long") ? c_type_integer(8 * sizeof(long), !is_unsigned) : NULL;
}

static c_qualified read_specifier(reader *r)
{
    if (take(r, "struct") || take(r, "enum") || take(r, "union"))
        return read_tag(r);
    if (take(r, "float") || take(r, "double") || take(r, "long double"))
        return refused(r, "hardware has no floating point; use a scaled integer, such as a count "
                          "of 1/256ths");
    if (take(r, "typeof") || take(r, "typeof_unqual")) {
        r->at += strlen(r->at);
        return refused(r, "typeof within a larger type is outside porch's C; give it a typedef");
    }
    if (take(r, "void"))
        return (c_qualified){c_type_void(), false};
    const c_type *integer = read_integer(r);
    if (integer)
        return (c_qualified){integer, false};

    g_autoptr(GString) name = g_string_new(NULL);
    take_word(r, name);
    const c_qualified *found = c_type_names_find(r->names, name->str);
    if (found)
        return *found;
    if (g_str_equal(name->str, "bool") || g_str_equal(name->str, "_Bool"))
        return (c_qualified){c_type_bool(), false};
    return unknown(r);
}

static void skip_to_closing_bracket(reader *r)
{
    for (unsigned open = 1; *r->at && open; r->at++)
        open += (unsigned)((*r->at == '(') - (*r->at == ')'));
}

// suffixes = { "[" count "]" } | "(" parameters ")"
static c_qualified read_suffixes(reader *r, c_qualified base)
{
    if (++r->declarators > MAX_DECLARATORS)
        return unknown(r);
    if (take(r, "(")) {
        r->at += strlen(r->at);
        return refused(r, "hardware has no function pointers; choose between calls with if or "
                          "switch");
    }
    if (!take(r, "["))
        return base;
    char *end = NULL;
    uint64_t count = g_ascii_strtoull(r->at, &end, 10);
    r->at = end;
    if (!take(r, "]")) {
        r->at += strlen(r->at);
        return refused(r, "this array's size is not a constant expression; use an enum or a "
                          "#define for it");
    }
    base = read_suffixes(r, base);
    base.type = c_type_array(r->names->arena, base.type, count);
    return base;
}

// declarator = { "*" qualifiers } [ "(" declarator ")" ] suffixes
static c_qualified read_declarator(reader *r, c_qualified base)
{
    while (take(r, "*"))
        base = (c_qualified){c_type_pointer(r->names->arena, base.type), take_qualifiers(r)};
    if (!take(r, "(*"))
        return read_suffixes(r, base);

    const char *inner = r->at - 1;
    skip_to_closing_bracket(r);
    base = read_suffixes(r, base);
    if (base.type->kind == C_REFUSED)
        return base;
    const char *end = r->at;
    r->at = inner;
    base = read_declarator(r, base);
    r->at = end;
    return base;
}

c_qualified c_type_name_read(const c_type_names *names, const char *text)
{
    reader r = {names, text, 0};
    bool is_const = take_qualifiers(&r);
    c_qualified result = read_specifier(&r);
    result.is_const |= is_const;
    result = read_declarator(&r, result);
    return *r.at && result.type->kind != C_REFUSED ? unknown(&r) : result;
}
