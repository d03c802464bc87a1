#include "project/ini.h"

#include "project/text.h"

#include <string.h>

// GKeyFile reports no line numbers, so it is given one line at a time.
static bool read_line(const char *line, ini_entry *entry, GError **error)
{
    bool is_heading = *line == '[';
    g_autofree char *text = g_strconcat(is_heading ? "" : "[group]\n", line, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
        return error_at(error, entry->pos, "expected [section] or key=value, not '%.60s'", line);

    g_autofree char *group = g_key_file_get_start_group(file);
    if (is_heading) {
        entry->group = text_intern_lower(g_strstrip(group));
        return true;
    }
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    if (!entry->group)
        return error_at(error, entry->pos, "'%s' needs a [section] above it", keys[0]);
    g_autofree char *value = g_key_file_get_value(file, group, keys[0], NULL);
    entry->key = g_intern_string(keys[0]);
    // Prose keeps its marks. Elsewhere people add a comment after the value, and quotes round it.
    bool is_prose = text_matches("^(title|description)$", keys[0]);
    g_autofree char *bare = is_prose ? g_strdup(value) : text_replace(value, "\\s+#\\s.*", "");
    g_autofree char *unquoted = text_replace(bare, "^\"([^\"]*)\"$", "\\1");
    entry->value = g_intern_string(unquoted);
    return true;
}

GArray *ini_read(const char *path, GError **error)
{
    g_autofree char *text = text_read_plain(path, error);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(ini_entry));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ini_entry entry = {.pos.file = g_intern_string(path)};
    for (char **line = lines; *line; line++) {
        entry.pos.line++;
        entry.key = NULL;
        if (strchr("#;", *g_strstrip(*line)))
            continue;
        if (!read_line(*line, &entry, error))
            return NULL;
        if (!entry.key)
            continue;
        if (!g_hash_table_add(seen,
                              g_strjoin("]", entry.group, text_intern_lower(entry.key), NULL))) {
            error_at(error, entry.pos, "'%s' is given twice in [%s]", entry.key, entry.group);
            return NULL;
        }
        g_array_append_val(entries, entry);
    }
    return g_steal_pointer(&entries);
}

const ini_entry *ini_find(const GArray *entries, const char *group, const char *key)
{
    for (unsigned i = 0; i < entries->len; i++) {
        const ini_entry *entry = &g_array_index(entries, ini_entry, i);
        if (g_str_equal(entry->group, group) && text_same(entry->key, key))
            return entry;
    }
    return NULL;
}

GStrv ini_split(const char *value, const char *separators)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) items = g_strsplit_set(value, separators, -1);
    for (char **item = items; *item; item++) {
        if (*g_strstrip(*item))
            g_strv_builder_add(builder, *item);
    }
    return g_strv_builder_end(builder);
}
