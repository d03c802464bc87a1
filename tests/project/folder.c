#include "folder.h"

#include "import/import.h"
#include "project/text.h"

#include <string.h>

scratch *folder_new(const char *const *names_and_texts)
{
    scratch *folder = scratch_new(NULL);
    assert_non_null(folder);
    for (; *names_and_texts; names_and_texts += 2)
        g_free(support_write(folder->folder, names_and_texts[0], names_and_texts[1]));
    return folder;
}

project *folder_open(const scratch *folder, const char *file, const project_options *options)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(folder->folder, file, NULL);
    project *p = project_open(path, options, &error);
    assert_no_error(error);
    return p;
}

char *folder_refusal(const scratch *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(project) p = project_open(folder->folder, NULL, &error);
    g_autoptr(netlist) design = p ? import_design(p, &error) : NULL;
    g_autoptr(binding) b = design ? binding_new(p, design, &error) : NULL;
    assert_null(b);
    assert_int_equal(error_exit_status(error), 1);
    return g_strdup(error->message);
}

const char *folder_names(const project *p, const GPtrArray *paths)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < paths->len; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "",
                               (const char *)paths->pdata[i] + strlen(p->folder) + 1);
    return g_intern_string(names->str);
}

const char *folder_describe(const scratch *folder, const project_options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(project) p = folder_open(folder, NULL, options);
    g_autoptr(netlist) design = import_design(p, &error);
    assert_no_error(error);
    g_autoptr(binding) b = binding_new(p, design, &error);
    assert_no_error(error);
    g_autofree char *table = binding_describe(b, design);
    g_autofree char *line = text_replace(table, "\n", "; ");
    g_autofree char *tight = text_replace(line, " +", " ");
    return text_intern_printf("%s%s", tight, b->dac_fault ? b->dac_fault : "");
}
