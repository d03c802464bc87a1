#include "base/scratch.h"

#include <glib/gstdio.h>

scratch *scratch_new(GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("porch-XXXXXX", error);
    keeper remover = {0};
    if (!folder)
        return NULL;
    if (!keeper_start(&remover, folder, error)) {
        g_rmdir(folder);
        return NULL;
    }
    scratch *s = g_new(scratch, 1);
    *s = (scratch){.folder = g_steal_pointer(&folder), .remover = remover};
    return s;
}

void scratch_free(scratch *s)
{
    keeper_finish(&s->remover);
    g_free(s->folder);
    g_free(s);
}

char *scratch_path(const scratch *s, const char *name)
{
    return g_build_filename(s->folder, name, NULL);
}
