#include "project/tcl.h"

#include "project/text.h"

#include <stdlib.h>
#include <string.h>

// Loops and variables could multiply a small file without end.
enum { MAX_DEPTH = 32, MAX_EXTRA_BYTES = 4 << 20 };

typedef struct {
    GHashTable *variables;
    tcl_visitor visit;
    void *data;
    size_t spent_bytes;
    unsigned depth;
} tcl_state;

typedef struct {
    tcl_state *state;
    const char *at;
    source_pos pos;
} tcl_cursor;

static bool read_script(tcl_cursor *c, bool bracketed, GString *result, GError **error);

static bool spend(tcl_cursor *c, size_t bytes, GError **error)
{
    c->state->spent_bytes += bytes;
    return c->state->spent_bytes <= MAX_EXTRA_BYTES ||
           error_at(error, c->pos, "loops and variables make this file longer than 4 MB");
}

static char advance(tcl_cursor *c)
{
    c->pos.line += *c->at == '\n';
    return *c->at++;
}

static bool read_braces(tcl_cursor *c, GString *word, GError **error)
{
    source_pos start = c->pos;
    advance(c);
    for (unsigned depth = 1; *c->at; g_string_append_c(word, advance(c))) {
        depth += *c->at == '{';
        depth -= *c->at == '}';
        if (depth == 0)
            return advance(c);
    }
    return error_at(error, start, "this '{' is never closed");
}

static bool read_variable(tcl_cursor *c, GString *word, GError **error)
{
    g_autoptr(GString) name = g_string_new(NULL);
    advance(c);
    if (*c->at == '{' && !read_braces(c, name, error))
        return false;
    if (!name->len) {
        while (g_ascii_isalnum(*c->at) || (*c->at && strchr("_:", *c->at)))
            g_string_append_c(name, advance(c));
        size_t index_length = *c->at == '(' ? strcspn(c->at, ")$\n") : 0;
        if (index_length && c->at[index_length] == ')') {
            g_string_append_len(name, c->at, (gssize)index_length + 1);
            c->at += index_length + 1;
        }
    }
    const char *value = g_hash_table_lookup(c->state->variables, name->str);
    g_string_append(word, value ? value : "");
    return spend(c, value ? strlen(value) : 0, error);
}

// Reads up to one of the characters in `ends`, with substitutions.
static bool read_text(tcl_cursor *c, const char *ends, GString *word, GError **error)
{
    while (!strchr(ends, *c->at)) {
        if (*c->at == '$') {
            if (!read_variable(c, word, error))
                return false;
        } else if (*c->at == '[') {
            if (!read_script(c, true, word, error))
                return false;
        } else if (*c->at == '\\' && c->at[1] == '\n') {
            if (strchr(ends, ' '))
                break;
            advance(c);
            advance(c);
        } else {
            // Any other backslash stays: it is part of a Windows path.
            if (*c->at == '\\' && c->at[1] && strchr("[]{}$\"\\", c->at[1]))
                advance(c);
            g_string_append_c(word, advance(c));
        }
    }
    return true;
}

static bool read_word(tcl_cursor *c, bool bracketed, GString *word, GError **error)
{
    if (*c->at == '{')
        return read_braces(c, word, error);
    if (*c->at != '"')
        return read_text(c, bracketed ? " \t\n;]" : " \t\n;", word, error);
    source_pos start = c->pos;
    advance(c);
    if (!read_text(c, "\"", word, error))
        return false;
    return *c->at ? advance(c) : error_at(error, start, "this '\"' is never closed");
}

// Reads one command's words, and where each starts.
static bool read_words(tcl_cursor *c, bool bracketed, GPtrArray *words, GArray *starts,
                       GError **error)
{
    while (!strchr(bracketed ? "]" : ";\n", *c->at)) {
        if (*c->at == '#') {
            c->at += strcspn(c->at, "\n");
        } else if (strchr(" \t\n;", *c->at)) {
            advance(c);
        } else if (*c->at == '\\' && c->at[1] == '\n') {
            advance(c);
            advance(c);
        } else {
            g_autoptr(GString) word = g_string_new(NULL);
            g_array_append_val(starts, c->pos);
            if (!read_word(c, bracketed, word, error))
                return false;
            g_ptr_array_add(words, g_strdup(word->str));
        }
    }
    return true;
}

static bool read_body(tcl_cursor *c, const char *body, source_pos pos, GError **error)
{
    tcl_cursor inner = {c->state, body, pos};
    g_autoptr(GString) result = g_string_new(NULL);
    return spend(c, strlen(body) + 16, error) && read_script(&inner, false, result, error);
}

static void set_variable(tcl_cursor *c, const char *name, const char *value)
{
    g_hash_table_insert(c->state->variables, g_strdup(name), g_strdup(value));
}

// foreach NAMES LIST [NAMES LIST ...] BODY
static bool read_foreach(tcl_cursor *c, char **words, unsigned count, source_pos body,
                         GError **error)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GPtrArray) rests = g_ptr_array_new();
    for (unsigned i = 1; i + 1 < count; i++) {
        g_ptr_array_add(lists, tcl_split_list(words[i]));
        g_ptr_array_add(rests, lists->pdata[i - 1]);
    }
    for (;;) {
        bool any = false;
        for (unsigned i = 0; i + 1 < lists->len; i += 2) {
            char **rest = rests->pdata[i + 1];
            for (char **name = lists->pdata[i]; *name; name++) {
                any |= *rest != NULL;
                set_variable(c, *name, *rest ? *rest++ : "");
                c->state->spent_bytes++;
            }
            rests->pdata[i + 1] = rest;
        }
        if (!any)
            return true;
        if (!read_body(c, words[count - 1], body, error))
            return false;
    }
}

// for {set i FIRST} {$i < END} {incr i} BODY, the only form that pin tables use.
static bool read_for(tcl_cursor *c, char **words, source_pos body, GError **error)
{
    g_auto(GStrv) start = text_match("^\\s*set\\s+(\\w+)\\s+(\\d{1,6})\\s*$", words[1]);
    g_auto(GStrv) test = text_match("^\\s*\\$\\w+\\s*<(=?)\\s*(\\d{1,6})\\s*$", words[2]);
    if (!start || !test || !text_matches("^\\s*incr\\s+\\w+\\s*$", words[3]))
        return true;
    long end = strtol(test[2], NULL, 10) + (*test[1] == '=');
    for (long i = strtol(start[2], NULL, 10); i < end; i++) {
        g_autofree char *value = g_strdup_printf("%ld", i);
        set_variable(c, start[1], value);
        if (!read_body(c, words[4], body, error))
            return false;
    }
    return true;
}

// The value of a command in brackets. Vendors' tools take the brackets of led[3] as text, so any
// unknown command is left as it was.
static void append_value(char **words, unsigned count, GString *result)
{
    const char *name = words[0];
    if (g_str_equal(name, "get_ports") || g_str_equal(name, "list")) {
        for (unsigned i = 1; i < count; i++) {
            if (*words[i] != '-')
                g_string_append_printf(result, "%s ", words[i]);
        }
    } else if (g_str_equal(name, "lindex") && count == 3) {
        g_auto(GStrv) items = tcl_split_list(words[1]);
        unsigned long index = strtoul(words[2], NULL, 10);
        g_string_append(result, index < g_strv_length(items) ? items[index] : "");
    } else if (g_str_equal(name, "file") && count > 2 && g_str_equal(words[1], "join")) {
        g_autofree char *path = g_build_filenamev(words + 2);
        g_string_append(result, path);
    } else {
        g_autofree char *text = g_strjoinv(" ", words);
        g_string_append_printf(result, "[%s]", text);
    }
}

static bool read_command(tcl_cursor *c, char **words, const GArray *starts, GError **error)
{
    unsigned count = starts->len;
    const source_pos *pos = &g_array_index(starts, source_pos, 0);
    if (g_str_equal(words[0], "set") && count == 3) {
        set_variable(c, words[1], words[2]);
    } else if (g_str_equal(words[0], "incr") && count == 2) {
        const char *old = g_hash_table_lookup(c->state->variables, words[1]);
        g_autofree char *value = g_strdup_printf("%lu", (old ? strtoul(old, NULL, 10) : 0) + 1);
        set_variable(c, words[1], value);
    } else if (g_str_equal(words[0], "foreach") && count >= 4) {
        return read_foreach(c, words, count, pos[count - 1], error);
    } else if (g_str_equal(words[0], "for") && count == 5) {
        return read_for(c, words, pos[4], error);
    } else if (g_str_equal(words[0], "if") && count >= 3) {
        // Quartus wraps its assignments in a condition, and people use `if 0` as a comment.
        return text_matches("^\\s*(0|false)\\s*$", words[1]) ||
               read_body(c, words[2], pos[2], error);
    }
    return c->state->visit(words, count, pos[0], c->state->data, error);
}

static bool read_script(tcl_cursor *c, bool bracketed, GString *result, GError **error)
{
    source_pos start = c->pos;
    if (++c->state->depth > MAX_DEPTH)
        return error_at(error, start, "commands are nested more than %d deep", MAX_DEPTH);
    if (bracketed)
        advance(c);
    do {
        g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(8, g_free, TRUE);
        g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(source_pos));
        if (!read_words(c, bracketed, words, starts, error))
            return false;
        if (bracketed && !*c->at)
            return error_at(error, start, "this '[' is never closed");
        if (words->len && bracketed)
            append_value((char **)words->pdata, words->len, result);
        else if (words->len && !read_command(c, (char **)words->pdata, starts, error))
            return false;
    } while (*c->at && advance(c) != ']');
    c->state->depth--;
    return true;
}

bool tcl_read(const char *path, tcl_visitor visit, void *data, GError **error)
{
    g_autofree char *text = text_read_plain(path, error);
    if (!text)
        return false;
    g_autoptr(GHashTable) variables =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    tcl_state state = {variables, visit, data, 0, 0};
    tcl_cursor cursor = {&state, text, {g_intern_string(path), 1, 0}};
    g_autoptr(GString) result = g_string_new(NULL);
    return read_script(&cursor, false, result, error);
}

const char *tcl_option(char **words, const char *option)
{
    for (; *words; words++) {
        if (text_same(*words, option))
            return words[1];
    }
    return NULL;
}

GStrv tcl_split_list(const char *list)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    tcl_cursor c = {.at = list};
    while (*(c.at += strspn(c.at, " \t\n\\"))) {
        g_autoptr(GString) item = g_string_new(NULL);
        if (*c.at == '{') {
            read_braces(&c, item, NULL);
        } else {
            bool quoted = *c.at == '"';
            c.at += quoted;
            size_t length = strcspn(c.at, quoted ? "\"" : " \t\n");
            g_string_append_len(item, c.at, (gssize)length);
            c.at += length + (c.at[length] != '\0');
        }
        g_strv_builder_add(builder, item->str);
    }
    return g_strv_builder_end(builder);
}
