#include "lab/script.h"

#include "base/files.h"

#include <math.h>
#include <string.h>

static void clear_step(void *step)
{
    g_strfreev(((script_step *)step)->words);
}

void script_free(script *s)
{
    g_array_unref(s->steps);
    g_free(s);
}

static const char *skip_spaces(const char *at)
{
    while (*at && g_unichar_isspace(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at;
}

// escape = "\" ( "n" | "r" | "t" | "x" hex hex | any other character, which stands for itself )
static const char *read_escape(const char *at, GString *word)
{
    int byte = at[0] == 'x' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])
                   ? g_ascii_xdigit_value(at[1]) << 4 | g_ascii_xdigit_value(at[2])
                   : 0;
    if (byte) {
        g_string_append_c(word, (char)byte);
        return at + 3;
    }
    g_string_append_c(word, *at == 'n' ? '\n' : *at == 'r' ? '\r' : *at == 't' ? '\t' : *at);
    return at + 1;
}

// quoted = '"' { escape | any character but '"' } '"'
static const char *read_quoted(const char *at, GString *word, source_pos pos, GError **error)
{
    for (at++; *at != '"';) {
        if (!*at || g_str_has_prefix(at, "\\x00")) {
            error_at(error, pos, *at ? "text cannot hold \\x00" : "a quote is not closed");
            return NULL;
        }
        if (*at == '\\' && at[1])
            at = read_escape(at + 1, word);
        else
            g_string_append_c(word, *at++);
    }
    return at + 1;
}

// line = { quoted | word } [ "#" comment ]
static bool split_line(const char *at, source_pos pos, GStrvBuilder *words, GError **error)
{
    for (at = skip_spaces(at); *at && *at != '#'; at = skip_spaces(at)) {
        g_autoptr(GString) word = g_string_new(NULL);
        const char *start = at;
        if (*at == '"') {
            at = read_quoted(at, word, pos, error);
            if (!at)
                return false;
        } else {
            while (*at && *at != '#' && skip_spaces(at) == at)
                at = g_utf8_next_char(at);
            g_string_append_len(word, start, at - start);
        }
        g_strv_builder_add(words, word->str);
    }
    return true;
}

script *script_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(script) s = g_new0(script, 1);
    s->steps = g_array_new(FALSE, FALSE, sizeof(script_step));
    g_array_set_clear_func(s->steps, clear_step);
    for (source_pos pos = {.file = g_intern_string(path), .line = 1}; *text; pos.line++) {
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = g_utf8_make_valid(text, (gssize)length);
        text += length + (text[length] == '\r');
        text += *text == '\n';

        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        if (!split_line(line, pos, builder, error))
            return NULL;
        script_step step = {.words = g_strv_builder_end(builder), .pos = pos};
        if (step.words[0])
            g_array_append_val(s->steps, step);
        else
            clear_step(&step);
    }
    return g_steal_pointer(&s);
}

script *script_read(const char *path, GError **error)
{
    g_autofree char *text = files_read_text(path, error);
    return text ? script_parse(text, path, error) : NULL;
}

char *script_quote(const char *word)
{
    bool plain = *word;
    for (const char *c = word; *c; c++)
        plain = plain && g_ascii_isgraph(*c) && !strchr("\"#\\", *c);
    if (plain)
        return g_strdup(word);
    GString *out = g_string_new("\"");
    for (const char *c = word; *c; c++) {
        if (strchr("\"\\\n\r", *c))
            g_string_append_printf(out, "\\%c", *c == '\n' ? 'n' : *c == '\r' ? 'r' : *c);
        else if (g_ascii_isprint(*c))
            g_string_append_c(out, *c);
        else
            g_string_append_printf(out, "\\x%02X", (unsigned char)*c);
    }
    return g_string_free(g_string_append_c(out, '"'), FALSE);
}

bool script_number(const char *word, unsigned width, source_pos pos, uint64_t *value,
                   GError **error)
{
    bool negative = *word == '-';
    const char *digits = word + (negative || *word == '+');
    int prefix = digits[0] == '0' ? g_ascii_tolower(digits[1]) : 0;
    unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
    g_autoptr(GString) plain = g_string_new(digits + (base == 10 ? 0 : 2));
    g_string_replace(plain, "_", "", 0);

    uint64_t top_bit = UINT64_C(1) << (width - 1), magnitude = 0;
    g_autoptr(GError) why = NULL;
    if (g_ascii_string_to_unsigned(plain->str, base, 0, negative ? top_bit : 2 * top_bit - 1,
                                   &magnitude, &why)) {
        *value = negative ? 0 - magnitude : magnitude;
        return true;
    }
    if (why->code == G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS)
        return error_at(error, pos, "%s does not fit in %u bit%s", word, width,
                        width == 1 ? "" : "s");
    return error_at(error, pos, "\"%s\" is not a whole number, such as 12, 0x0C or 0b1100", word);
}

bool script_real(const char *word, double least, double most, source_pos pos, double *value,
                 GError **error)
{
    char *end = NULL;
    *value = g_ascii_strtod(word, &end);
    if (end == word || *end || isnan(*value))
        return error_at(error, pos, "\"%s\" is not a number, such as 12 or 0.5", word);
    if (*value < least || *value > most)
        return error_at(error, pos, "%s is not from %g to %g", word, least, most);
    return true;
}
