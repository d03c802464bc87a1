#include "project/discover.h"

#include "base/files.h"
#include "project/text.h"

#include <string.h>

static void add_sources(project *p, const char *folder, const char *pattern)
{
    g_auto(GStrv) names = files_list(folder);
    for (char **name = names; *name; name++) {
        if (text_matches(pattern, *name))
            g_ptr_array_add(p->sources, g_build_filename(folder, *name, NULL));
    }
}

bool discover_design(project *p, const char *path, GError **error)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *c_source = g_strdup_printf("%s/%s.c", path, base);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(p->sources, g_strdup(path));
    if (!p->sources->len && g_file_test(c_source, G_FILE_TEST_EXISTS))
        g_ptr_array_add(p->sources, g_steal_pointer(&c_source));
    if (!p->sources->len)
        add_sources(p, path, "\\.(s?v|vhdl?)$");
    if (!p->sources->len)
        add_sources(p, path, "\\.c$");
    if (!p->sources->len)
        return error_set(error, PORCH_ERROR_DESIGN, "%s: no design is in this folder", path);

    const char *first = p->sources->pdata[0];
    p->language = text_matches("\\.c$", first)       ? PROJECT_C
                  : text_matches("\\.vhdl?$", first) ? PROJECT_VHDL
                                                     : PROJECT_VERILOG;
    g_autofree char *name = g_path_get_basename(first);
    if (!p->top)
        p->top = g_strndup(name, strcspn(name, "."));
    p->name = g_strdup(p->top);
    return true;
}
