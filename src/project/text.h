// Small helpers for the names and lines of project files, where letter case rarely matters.
#pragma once

#include "base/error.h"

static inline bool text_same(const char *a, const char *b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

const char *text_intern_lower(const char *text);
const char *text_intern_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Whether a regular expression matches somewhere in `text`, in any letter case.
bool text_matches(const char *pattern, const char *text);

// The whole first match and then its groups, or NULL. A group that took no part is "".
GStrv text_match(const char *pattern, const char *text);

// A file whose lines end in \n, with plain quotes and spaces in place of a word processor's.
char *text_read_plain(const char *path, GError **error);

// `text` with each match of a regular expression replaced. The caller frees it.
char *text_replace(const char *text, const char *pattern, const char *replacement);

// "25.175MHz", "50 MHz" or "50_000_000" in Hz; 0 if it is not a frequency.
double text_to_hz(const char *text);

// The index of the NAME or NAME=VALUE in `list` that has the same name as `item`, or -1.
int text_find_setting(const GPtrArray *list, const char *item);
