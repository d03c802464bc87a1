#include "import/memory/loader.h"

#include <string.h>

enum { QUOTED_CHARACTERS = 24 };

static void advance(memory_loader *l)
{
    l->pos.line += l->at[0] == '\n' || (l->at[0] == '\r' && l->at[1] != '\n');
    l->at++;
}

// Control-Z ends some files from DOS.
void memory_skip(memory_loader *l, const char *line_comment)
{
    for (;;) {
        if (g_ascii_isspace(*l->at) || *l->at == '\x1A')
            advance(l);
        else if (line_comment && memory_next_is(l, line_comment))
            l->at += strcspn(l->at, "\r\n");
        else
            return;
    }
}

bool memory_skip_comment(memory_loader *l, const char *open, const char *close)
{
    const char *end = strstr(l->at, close);
    if (!end)
        return memory_fail(l, "this %s comment has no %s to end it", open, close);
    while (l->at < end + strlen(close))
        advance(l);
    return true;
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

bool memory_next_is(memory_loader *l, const char *token)
{
    size_t length = strlen(token);
    if (g_ascii_strncasecmp(l->at, token, length) != 0 ||
        (is_word_character(*token) && is_word_character(l->at[length])))
        return false;
    l->at += length;
    return true;
}

bool memory_expected(memory_loader *l, const char *what)
{
    if (!*l->at)
        return memory_fail(l, "expected %s, but the file ends", what);
    if (g_str_has_prefix(l->at, "\uFFFD"))
        return memory_fail(l,
                           "expected %s, but found bytes that are not text; save the file as "
                           "UTF-8 or ASCII, not UTF-16",
                           what);
    const char *end = g_utf8_next_char(l->at);
    for (int i = 1; i < QUOTED_CHARACTERS && *end && !strchr(" \t\r\n,;:", *end); i++)
        end = g_utf8_next_char(end);
    g_autofree char *found = g_strndup(l->at, (size_t)(end - l->at));
    g_autofree char *shown = g_strescape(found, NULL);
    return memory_fail(l, "expected %s, but found '%s'", what, shown);
}

static bool append_digit(memory_number *value, unsigned radix, unsigned digit)
{
    uint64_t carry = digit;
    for (unsigned i = 0; i < value->used; i++) {
        uint64_t low = (value->limbs[i] & UINT32_MAX) * radix + carry;
        uint64_t high = (value->limbs[i] >> 32) * radix + (low >> 32);
        value->limbs[i] = high << 32 | (low & UINT32_MAX);
        carry = high >> 32;
    }
    if (carry)
        value->limbs[value->used++] = carry;
    return value->used < G_N_ELEMENTS(value->limbs);
}

static bool expected_number(memory_loader *l, unsigned radix)
{
    return memory_expected(l, radix == 2    ? "a binary number"
                              : radix == 8  ? "an octal number"
                              : radix == 10 ? "a decimal number"
                                            : "a hexadecimal number");
}

bool memory_scan_number(memory_loader *l, unsigned radix, bool verilog, memory_number *value)
{
    value->used = 0;
    value->is_negative = radix == 10 && *l->at == '-';
    const char *first = l->at + value->is_negative, *c = first;
    if (radix == 16 && c[0] == '0' && g_ascii_tolower(c[1]) == 'x' && g_ascii_isxdigit(c[2]))
        c += 2;
    for (; is_word_character(*c); c++) {
        int digit = verilog && strchr("xXzZ", *c) ? 0 : g_ascii_xdigit_value(*c);
        if (verilog && *c == '_' && c > first)
            continue;
        if (digit < 0 || (unsigned)digit >= radix)
            return expected_number(l, radix);
        if (!append_digit(value, radix, (unsigned)digit))
            return memory_fail(l, "a word has at most %d bits", MEMORY_MAX_WIDTH);
    }
    if (c == first || (c[0] == '-' && c[1] != '-'))
        return expected_number(l, radix);
    l->at = c;
    return true;
}

bool memory_scan_count(memory_loader *l, unsigned radix, uint64_t *count)
{
    memory_number value;
    if (!memory_scan_number(l, radix, false, &value))
        return false;
    if (value.is_negative || memory_number_width(&value) > 32)
        return memory_fail(l, "an address or a size lies between 0 and %u", UINT32_MAX);
    *count = value.used ? value.limbs[0] : 0;
    return true;
}
