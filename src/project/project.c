#include "project/project.h"

#include "base/files.h"
#include "project/discover.h"
#include "project/settings.h"
#include "project/text.h"

#include <stdlib.h>
#include <string.h>

static char *built_in_source(const char *name)
{
    g_autofree char *designs = files_shared("designs");
    g_autofree char *path = g_strdup_printf("%s/%s/%s.c", designs, name, name);
    return !strchr(name, '/') && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path)
                                                                           : NULL;
}

GStrv project_list_built_in(void)
{
    g_autofree char *designs = files_shared("designs");
    g_auto(GStrv) names = files_list(designs);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **name = names; *name; name++) {
        g_autofree char *source = built_in_source(*name);
        if (source)
            g_strv_builder_add(builder, *name);
    }
    return g_strv_builder_end(builder);
}

// A built-in name wins over a folder of that name, so that it means the same everywhere.
static char *resolve(const char *design, GError **error)
{
    g_autofree char *source = built_in_source(design);
    if (source)
        return g_path_get_dirname(source);
    if (g_file_test(design, G_FILE_TEST_IS_DIR))
        return realpath(design, NULL);
    if (g_file_test(design, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *folder = g_path_get_dirname(design);
        g_autofree char *real = realpath(folder, NULL);
        g_autofree char *name = g_path_get_basename(design);
        return g_build_filename(real, name, NULL);
    }
    g_auto(GStrv) names = project_list_built_in();
    g_autofree char *list = g_strjoinv(", ", names);
    error_set(error, PORCH_ERROR_USAGE, "'%s' is not a file, a folder or a built-in design (%s)",
              design, list);
    return NULL;
}

static project *project_new(const char *path)
{
    project *p = g_new0(project, 1);
    p->folder = g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *parent = g_path_get_dirname(p->folder);
    g_autofree char *designs = files_shared("designs");
    p->is_built_in = g_str_equal(parent, designs);
    GPtrArray **lists[] = {&p->sources, &p->includes,    &p->defines,  &p->generics,
                           &p->cores,   &p->constraints, &p->software, &p->files};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_ptr_array_new_with_free_func(g_free);
    p->settings = g_key_file_new();
    return p;
}

void project_free(project *p)
{
    if (!p)
        return;
    GPtrArray *lists[] = {p->sources, p->includes,    p->defines,  p->generics,
                          p->cores,   p->constraints, p->software, p->files};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_clear_pointer(&lists[i], g_ptr_array_unref);
    g_clear_pointer(&p->entries, g_array_unref);
    g_clear_pointer(&p->settings, g_key_file_unref);
    g_clear_pointer(&p->labels, g_hash_table_unref);
    g_free(p->name);
    g_free(p->folder);
    g_free(p->top);
    g_free(p->board);
    g_free(p->part);
    g_free(p);
}

void project_options_clear(project_options *options)
{
    g_free(options->top);
    g_free(options->clock);
    g_free(options->board);
    g_strfreev(options->defines);
    g_strfreev(options->includes);
    g_strfreev(options->generics);
    *options = (project_options){0};
}

// Adds NAME=VALUE items, each replacing an earlier one of its name.
static void override(GPtrArray *list, GStrv items)
{
    for (; items && *items; items++) {
        int old = text_find_setting(list, *items);
        if (old >= 0)
            g_ptr_array_remove_index(list, (unsigned)old);
        g_ptr_array_add(list, g_strdup(*items));
    }
}

static void replace(char **setting, const char *option)
{
    if (option) {
        g_free(*setting);
        *setting = g_strdup(option);
    }
}

static bool apply_options(project *p, const project_options *options, GError **error)
{
    replace(&p->top, options->top);
    replace(&p->board, options->board);
    if (options->clock) {
        p->clock_hz = text_to_hz(options->clock);
        if (p->clock_hz == 0)
            return error_set(error, PORCH_ERROR_USAGE,
                             "--clock %s: expected a frequency, such as 50MHz or 25175000",
                             options->clock);
    }
    for (char **generic = options->generics; generic && *generic; generic++) {
        if (!text_matches("^\\w+=.", *generic))
            return error_set(error, PORCH_ERROR_USAGE, "-G %s: expected NAME=VALUE", *generic);
    }
    override(p->defines, options->defines);
    override(p->generics, options->generics);
    for (int i = 0; options->includes && options->includes[i]; i++)
        g_ptr_array_insert(p->includes, i, g_canonicalize_filename(options->includes[i], NULL));
    return true;
}

project *project_open(const char *design, const project_options *options, GError **error)
{
    g_autofree char *path = resolve(design, error);
    if (!path)
        return NULL;
    g_autoptr(project) p = project_new(path);
    if (!settings_load(p, error) || (options && !apply_options(p, options, error)) ||
        !discover_design(p, path, error))
        return NULL;
    return g_steal_pointer(&p);
}

char *project_data_folder(const project *p)
{
    if (p->is_built_in)
        return g_build_filename(g_get_user_data_dir(), "porch", p->name, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, p->folder, -1);
    g_autofree char *name = g_strdup_printf("%s-%.12s", p->name, digest);
    return g_build_filename(g_get_user_data_dir(), "porch", g_strdelimit(name, "/", '_'), NULL);
}
