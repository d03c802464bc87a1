// INI files as a list of entries that know their lines, so that a bad key can be pointed at.
#pragma once

#include "base/error.h"

typedef struct {
    const char *group; // interned, in lower case
    const char *key;   // interned, as written
    const char *value; // interned
    source_pos pos;
} ini_entry;

// An array of ini_entry, in the file's order. A key given twice in a group is an error.
GArray *ini_read(const char *path, GError **error);

// The entry with this key in any letter case, or NULL.
const ini_entry *ini_find(const GArray *entries, const char *group, const char *key);

// The items of a value, split at any of `separators` and trimmed. Empty ones are left out.
GStrv ini_split(const char *value, const char *separators);
