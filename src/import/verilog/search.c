// Finding a file that a source names. Vendors' tools look wherever they were started, and on
// Windows in any letter case, so the name as written often leads nowhere.
#include "base/files.h"
#include "import/verilog/workspace.h"

#include <string.h>

enum { MAX_DEPTH = 10, MAX_ENTRIES = 50000 };

// Breadth first, so that a huge folder loses only its depths.
static GPtrArray *list_tree(const char *root)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(root));
    for (unsigned depth = 0, i = 0; depth < MAX_DEPTH; depth++) {
        for (unsigned end = paths->len; i < end && paths->len < MAX_ENTRIES; i++) {
            const char *folder = g_ptr_array_index(paths, i);
            if (i > 0 && g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
                continue;
            g_auto(GStrv) names = files_list(folder);
            for (GStrv name = names; *name; name++)
                if (**name != '.')
                    g_ptr_array_add(paths, g_build_filename(folder, *name, NULL));
        }
    }
    return paths;
}

static char *existing(const char *folder, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

// How many parts two paths share, at their ends or at their starts.
static unsigned shared_parts(const char *a, const char *b, bool at_end)
{
    g_auto(GStrv) x = g_strsplit(a, "/", -1);
    g_auto(GStrv) y = g_strsplit(b, "/", -1);
    unsigned nx = g_strv_length(x), ny = g_strv_length(y), n = 0;
    while (n < nx && n < ny &&
           g_ascii_strcasecmp(x[at_end ? nx - 1 - n : n], y[at_end ? ny - 1 - n : n]) == 0)
        n++;
    return n;
}

static bool same_content(const char *a, const char *b)
{
    g_autofree char *x = files_read_text(a, NULL);
    g_autofree char *y = files_read_text(b, NULL);
    return g_strcmp0(x, y) == 0;
}

// The best has most of the written path, and of those the one nearest to the source.
static char *search_tree(verilog_workspace *w, const char *from, const char *name, GError **error)
{
    if (!w->tree)
        w->tree = list_tree(w->project->folder);
    g_autofree char *base = g_path_get_basename(name);
    const char *best = NULL, *rival = NULL;
    unsigned best_score = 0;
    for (unsigned i = 1; i < w->tree->len; i++) {
        const char *path = g_ptr_array_index(w->tree, i);
        if (g_ascii_strcasecmp(strrchr(path, '/') + 1, base) != 0 ||
            !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        unsigned score = shared_parts(path, name, true) << 16 | shared_parts(path, from, false);
        if (score > best_score) {
            best = path;
            best_score = score;
            rival = NULL;
        } else if (score == best_score && !same_content(best, path)) {
            rival = path;
        }
    }
    if (rival)
        error_set(error, PORCH_ERROR_DESIGN,
                  "\"%s\" could be %s or %s, which differ. Give its path from this file's folder",
                  name, best, rival);
    return rival ? NULL : g_strdup(best);
}

char *verilog_search(verilog_workspace *w, const verilog_file *from, const char *name,
                     GError **error)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *beside = g_path_get_dirname(from->path);
    char *path = existing(beside, slashed);
    if (!path)
        path = existing(w->project->folder, slashed);
    for (unsigned i = 0; !path && i < w->project->includes->len; i++)
        path = existing(g_ptr_array_index(w->project->includes, i), slashed);
    if (path)
        return path;
    // Were it to appear where it is looked for first, that would change the design.
    g_autofree char *missing = g_canonicalize_filename(slashed, beside);
    path = search_tree(w, from->path, slashed, error);
    if (path)
        g_ptr_array_add(w->read, (char *)g_intern_string(missing));
    return path;
}
