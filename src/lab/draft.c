#include "lab/draft.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static bool fail(const char *path, GError **error)
{
    return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", path, g_strerror(errno));
}

// Such as /dev/stdout, which must be written and not replaced.
static bool is_special(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool draft_can_write(const char *destination, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(destination);
    errno = EISDIR;
    if (g_file_test(destination, G_FILE_TEST_IS_DIR))
        return fail(destination, error);
    return is_special(destination) ||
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

static bool copy(const char *from, const char *to, GError **error)
{
    g_autoptr(GFile) source = g_file_new_for_path(from), target = g_file_new_for_path(to);
    g_autoptr(GFileInputStream) in = g_file_read(source, NULL, error);
    g_autoptr(GFileOutputStream) out = in ? g_file_append_to(target, 0, NULL, error) : NULL;
    return out && g_output_stream_splice(G_OUTPUT_STREAM(out), G_INPUT_STREAM(in),
                                         G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, error) >= 0;
}

// The scratch folder is on another file system, so a copy beside the destination is renamed.
static bool copy_and_rename(const draft *d, GError **error)
{
    g_autofree char *beside = g_strconcat(d->destination, ".XXXXXX", NULL);
    int file = g_mkstemp_full(beside, 0, 0666);
    if (file < 0)
        return fail(d->destination, error);
    close(file);
    bool good = copy(d->path, beside, error) &&
                (g_rename(beside, d->destination) == 0 || fail(d->destination, error));
    if (!good)
        g_unlink(beside);
    return good;
}

bool draft_publish(const draft *d, GError **error)
{
    if (is_special(d->destination))
        return copy(d->path, d->destination, error);
    if (g_rename(d->path, d->destination) == 0)
        return true;

    // Ctrl-C waits until the copy is in place, or gone.
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    bool good = copy_and_rename(d, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return good;
}

void draft_free(draft *d)
{
    scratch_free(d->scratch);
    g_free(d->destination);
    g_free(d->path);
    g_free(d);
}
