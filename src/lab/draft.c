#include "lab/draft.h"

#include "base/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool fail(const char *path, GError **error)
{
    return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", path, g_strerror(errno));
}

bool draft_can_write(const char *destination, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(destination);
    errno = EISDIR;
    if (g_file_test(destination, G_FILE_TEST_IS_DIR))
        return fail(destination, error);
    return files_is_special(destination) ||
           (g_mkdir_with_parents(folder, 0777) == 0 && access(folder, W_OK) == 0) ||
           fail(destination, error);
}

draft *draft_new(const char *destination, GError **error)
{
    scratch *s = draft_can_write(destination, error) ? scratch_new(error) : NULL;
    if (!s)
        return NULL;
    const char *dot = strrchr(destination, '.');
    g_autofree char *extension = g_ascii_strdown(dot && !strchr(dot, '/') ? dot : "", -1);
    g_autofree char *name = g_strconcat("draft", extension, NULL);
    draft *d = g_new(draft, 1);
    *d = (draft){g_strdup(destination), scratch_path(s, name), s};
    return d;
}

bool draft_publish(const draft *d, GError **error)
{
    return files_move(d->path, d->destination, error);
}

void draft_free(draft *d)
{
    scratch_free(d->scratch);
    g_free(d->destination);
    g_free(d->path);
    g_free(d);
}
