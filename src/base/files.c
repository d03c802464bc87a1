#include "base/files.h"

#include "base/keeper.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16 };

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

static bool fail(const char *path, GError **error)
{
    return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", path, g_strerror(errno));
}

bool files_is_special(const char *path)
{
    return g_str_equal(path, "/dev/stdout") || g_str_equal(path, "/dev/stderr") ||
           g_str_has_prefix(path, "/dev/fd/") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

typedef struct {
    const char *bytes;
    size_t size;
    FILE *rest; // what follows the bytes, or NULL
} content;

// Leaves the cause of a failure in errno.
static bool pour(content c, const char *path, const char *mode, bool sync)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    bool good = !c.size || fwrite(c.bytes, c.size, 1, file) == 1;
    char chunk[CHUNK_BYTES];
    for (size_t size; good && c.rest && (size = fread(chunk, 1, sizeof chunk, c.rest));)
        good = fwrite(chunk, size, 1, file) == 1;
    good = good && !(c.rest && ferror(c.rest)) && fflush(file) == 0 &&
           (!sync || fsync(fileno(file)) == 0);
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (!good)
        errno = cause;
    return good && closed;
}

static bool replace(const char *path, content c, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(folder, error);
    if (files_is_special(path))
        return pour(c, path, "ae", false) || fail(path, error);

    g_autofree char *id = g_uuid_string_random();
    g_autofree char *beside = g_strconcat(folder, "/.porch-", id, NULL);
    keeper remover;
    if (!keeper_start(&remover, beside, error))
        return false;
    // Only a file that takes another's place has anything to lose in a power cut.
    bool good = (pour(c, beside, "wxe", g_file_test(path, G_FILE_TEST_EXISTS)) &&
                 rename(beside, path) == 0) ||
                fail(path, error);
    keeper_finish(&remover);
    return good;
}

bool files_write(const char *path, const void *data, gssize length, GError **error)
{
    return replace(path, (content){data, length < 0 ? strlen(data) : (size_t)length, NULL}, error);
}

bool files_move(const char *from, const char *to, GError **error)
{
    if (!files_is_special(to) && rename(from, to) == 0)
        return true;
    FILE *source = fopen(from, "re");
    if (!source)
        return fail(from, error);
    bool good = replace(to, (content){.rest = source}, error);
    fclose(source);
    if (good)
        remove(from);
    return good;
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
