#include "project/settings.h"

#include "base/files.h"
#include "project/ini.h"
#include "project/text.h"

#include <string.h>

// The paths in a list, which count from porch.ini's folder.
static bool add_paths(const project *p, const ini_entry *entry, GPtrArray *paths, GError **error)
{
    g_auto(GStrv) items = ini_split(entry->value, ";");
    for (char **item = items; *item; item++) {
        char *path = g_canonicalize_filename(*item, p->folder);
        g_ptr_array_add(paths, path);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return error_at(error, entry->pos, "'%s' does not exist%s", *item,
                            strpbrk(*item, " ,") ? " (a ';' separates paths)" : "");
    }
    return true;
}

static void add_words(const ini_entry *entry, GPtrArray *words)
{
    g_auto(GStrv) items = ini_split(entry->value, ";");
    for (char **item = items; *item; item++)
        g_ptr_array_add(words, g_strdup(*item));
}

static bool apply_design(project *p, const ini_entry *entry, GError **error)
{
    const char *key = entry->key;
    if (text_same(key, "sources"))
        return add_paths(p, entry, p->sources, error);
    if (text_same(key, "includes"))
        return add_paths(p, entry, p->includes, error);
    if (text_same(key, "constraints"))
        return add_paths(p, entry, p->constraints, error);

    if (text_same(key, "defines")) {
        add_words(entry, p->defines);
    } else if (text_same(key, "generics")) {
        add_words(entry, p->generics);
    } else if (text_same(key, "top")) {
        p->top = *entry->value ? g_strdup(entry->value) : NULL;
    } else if (text_same(key, "board")) {
        p->board = g_strdup(entry->value);
    } else if (text_same(key, "clock")) {
        p->clock_hz = text_to_hz(entry->value);
        if (p->clock_hz == 0)
            return error_at(error, entry->pos, "'%s' is not a clock, such as 50MHz or 25175000",
                            entry->value);
    } else if (text_same(key, "ps2")) {
        if (!text_matches("^(keyboard|mouse)$", entry->value))
            return error_at(error, entry->pos, "ps2 is keyboard or mouse, not '%s'", entry->value);
    } else if (!text_matches("^(title|description)$", key)) {
        return error_at(error, entry->pos,
                        "[design] has no key '%s'; it has title, description, clock, top, board, "
                        "sources, includes, constraints, defines, generics and ps2",
                        key);
    }
    return true;
}

static bool apply(project *p, const ini_entry *entry, GError **error)
{
    if (g_str_equal(entry->group, "design"))
        return apply_design(p, entry, error);
    if (g_str_equal(entry->group, "software")) {
        if (!text_same(entry->key, "sources"))
            return error_at(error, entry->pos, "[software] has no key '%s'; it has sources",
                            entry->key);
        return add_paths(p, entry, p->software, error);
    }
    if (g_str_equal(entry->group, "uart") && !text_same(entry->key, "baud"))
        return error_at(error, entry->pos, "[uart] has no key '%s'; it has baud", entry->key);
    if (g_str_equal(entry->group, "pads") &&
        !text_matches("^([1-9]:[-+]?\\w+[-+]?\\s*(;\\s*|$))+$", entry->value))
        return error_at(error, entry->pos, "'%s' is not a pad and its button, such as 1:dpup",
                        entry->value);
    if (!text_matches("^(keys|pads|pins|uart)$", entry->group))
        return error_at(
            error, entry->pos,
            "there is no section [%s]; there are design, keys, pads, pins, uart and software",
            entry->group);
    return true;
}

static char *find_file(const char *folder)
{
    g_auto(GStrv) names = files_list(folder);
    const char *found = NULL;
    for (char **name = names; *name; name++) {
        if (text_same(*name, "porch.ini"))
            found = *name; // the lower-case spelling sorts last
    }
    return found ? g_build_filename(folder, found, NULL) : NULL;
}

bool settings_load(project *p, GError **error)
{
    g_autofree char *path = find_file(p->folder);
    p->entries = path ? ini_read(path, error) : g_array_new(FALSE, FALSE, sizeof(ini_entry));
    if (!p->entries)
        return false;
    if (path)
        g_ptr_array_add(p->files, g_strdup(path));
    for (unsigned i = 0; i < p->entries->len; i++) {
        const ini_entry *entry = &g_array_index(p->entries, ini_entry, i);
        if (!apply(p, entry, error))
            return false;
        bool is_port = text_matches("^(keys|pads)$", entry->group);
        g_key_file_set_string(p->settings, entry->group,
                              is_port ? entry->key : text_intern_lower(entry->key), entry->value);
    }
    return true;
}

source_pos project_setting_pos(const project *p, const char *group, const char *key)
{
    const ini_entry *entry = ini_find(p->entries, group, key);
    return entry ? entry->pos : (source_pos){0};
}
