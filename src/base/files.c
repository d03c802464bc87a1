#include "base/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *files_skip_bom(const char *text)
{
    return g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
}

char *files_read_text(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    const char *text = files_skip_bom(bytes);
    return g_utf8_make_valid(text, (gssize)length - (text - bytes));
}

bool files_write(const char *path, const void *data, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", folder, g_strerror(errno));
    // Renaming over a device such as /dev/stdout would replace it, so those are written in place.
    bool special =
        g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    GFileSetContentsFlags flags =
        special ? G_FILE_SET_CONTENTS_NONE : G_FILE_SET_CONTENTS_CONSISTENT;
    return g_file_set_contents_full(path, data, length, flags, 0666, error);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv files_list(const char *folder)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        g_strv_builder_add(builder, name);
    GStrv names = g_strv_builder_end(builder);
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    return names;
}

char *files_executable(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

char *files_shared(const char *relative)
{
    g_autofree char *self = files_executable();
    g_autofree char *folder = g_path_get_dirname(self ? self : ".");
    g_autofree char *beside = g_build_filename(folder, "share", "porch", NULL);
    g_autofree char *path = g_file_test(beside, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(beside, relative, NULL)
                                : g_build_filename(folder, "..", "share", "porch", relative, NULL);
    // The build folder links to the source tree; messages should name the files users edit.
    char *real = realpath(path, NULL);
    return real ? real : g_steal_pointer(&path);
}

static const char *const *find_key(const char *at, const char *const *pairs)
{
    for (; pairs && *pairs; pairs += 2) {
        if (g_str_has_prefix(at + 1, *pairs) && at[1 + strlen(*pairs)] == '@')
            return pairs;
    }
    return NULL;
}

char *files_template(const char *name, const char *const *pairs, GError **error)
{
    g_autofree char *folder = files_shared("templates");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = files_read_text(path, error);
    if (!text)
        return NULL;
    GString *out = g_string_new(NULL);
    for (const char *c = text; *c; c++) {
        const char *const *pair = *c == '@' ? find_key(c, pairs) : NULL;
        if (pair) {
            g_string_append(out, pair[1]);
            c += strlen(pair[0]) + 1;
        } else {
            g_string_append_c(out, *c);
        }
    }
    return g_string_free(out, FALSE);
}
