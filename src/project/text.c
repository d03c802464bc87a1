#include "project/text.h"

#include "base/files.h"

#include <string.h>

const char *text_intern_lower(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return g_intern_string(lower);
}

const char *text_intern_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

bool text_matches(const char *pattern, const char *text)
{
    g_auto(GStrv) groups = text_match(pattern, text);
    return groups != NULL;
}

GStrv text_match(const char *pattern, const char *text)
{
    // Raw, because file names need not be UTF-8.
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    int count = g_regex_get_capture_count(regex) + 1;
    GStrv groups = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        char *group = g_match_info_fetch(match, i);
        groups[i] = group ? group : g_strdup("");
    }
    return groups;
}

char *text_replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    char *result = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    return result ? result : g_strdup(text);
}

char *text_read_plain(const char *path, GError **error)
{
    g_autofree char *text = files_read_text(path, error);
    if (!text)
        return NULL;
    g_autofree char *lines = text_replace(text, "\r\n?", "\n");
    g_autofree char *spaced = text_replace(lines, "\u00A0", " ");
    return text_replace(spaced, "\u201C|\u201D", "\"");
}

double text_to_hz(const char *text)
{
    g_auto(GStrv) parts =
        text_match("^\\s*([0-9][0-9_]*\\.?[0-9]*(?:e[0-9])?)\\s*[kmg]?(?:hz)?\\s*$", text);
    if (!parts)
        return 0;
    g_autoptr(GString) number = g_string_new(parts[1]);
    g_string_replace(number, "_", "", 0);
    double scale = text_matches("k", text)   ? 1e3
                   : text_matches("m", text) ? 1e6
                   : text_matches("g", text) ? 1e9
                                             : 1;
    double hz = g_ascii_strtod(number->str, NULL) * scale;
    // Rounded to a millihertz, so that 25.175MHz is exactly 25175000.
    return hz >= 1 && hz <= 1e10 ? (double)(int64_t)(hz * 1000 + 0.5) / 1000 : 0;
}

int text_find_setting(const GPtrArray *list, const char *item)
{
    size_t length = strcspn(item, "=");
    for (unsigned i = 0; i < list->len; i++) {
        if (strcspn(list->pdata[i], "=") == length && strncmp(list->pdata[i], item, length) == 0)
            return (int)i;
    }
    return -1;
}
