#include "lab/suite.h"

#include "base/files.h"
#include "import/import.h"
#include "lab/player.h"

#include <stdio.h>
#include <string.h>

static void clear_result(void *data)
{
    suite_result *result = data;
    g_free(result->design);
    g_free(result->name);
    g_free(result->failure);
}

GArray *suite_results_new(void)
{
    GArray *results = g_array_new(FALSE, FALSE, sizeof(suite_result));
    g_array_set_clear_func(results, clear_result);
    return results;
}

void suite_add(GArray *results, suite_result result)
{
    result.design = g_strdup(result.design);
    result.name = g_strdup(result.name);
    result.failure = g_strdup(result.failure);
    g_array_append_val(results, result);
}

void suite_print(const suite_result *result)
{
    printf("%-5s %s: %s\n",
           !result->failure   ? "ok"
           : result->is_error ? "ERROR"
                              : "FAIL",
           result->design, result->name);
    fflush(stdout);
    if (result->failure)
        fprintf(stderr, "%s\n", result->failure);
}

static bool is_script_name(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return name[0] != '.' && g_str_has_suffix(lower, ".porch");
}

static GStrv own_scripts(const project *p, GError **error)
{
    g_autofree char *folder = g_build_filename(p->folder, "tests", NULL);
    g_auto(GStrv) names = files_list(folder);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (is_script_name(*name))
            g_strv_builder_add(builder, path);
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (paths[0])
        return g_steal_pointer(&paths);
    error_set(error, PORCH_ERROR_DESIGN, "%s: there is no .porch script to run", folder);
    return NULL;
}

typedef struct {
    const char *label;
    const suite_options *options;
    const project *project;
    const netlist *design;
} subject;

// Designs in different folders may share a name, so their whole label names their pictures.
static char *failure_prefix(const subject *s, const char *name)
{
    g_autofree char *folder = g_strdelimit(g_strdup(s->label + strspn(s->label, "./")), "/", '-');
    g_autofree char *stem = g_strndup(name, strlen(name) - (is_script_name(name) ? 6 : 0));
    return g_build_filename(s->options->failures_folder, folder, stem, NULL);
}

static bool run_script(const subject *s, const char *path, const char *name, GError **error)
{
    g_autofree char *prefix = failure_prefix(s, name);
    player_options options = {.update_frames = s->options->update, .failure_prefix = prefix};
    g_autoptr(script) steps = script_read(path, error);
    if (steps && steps->steps->len == 0)
        return error_set(error, PORCH_ERROR_DESIGN, "%s: the script has no steps", path);
    g_autoptr(lab) l =
        steps ? lab_new(s->project, s->design,
                        &(lab_options){.allow_software = s->options->allow_software}, error)
              : NULL;
    g_autoptr(player) p = l ? player_new(l, steps, &options, error) : NULL;
    bool good = p && player_finish(p, error);
    if (p && player_updated(p) > 0)
        printf("wrote %u picture%s for %s\n", player_updated(p), player_updated(p) == 1 ? "" : "s",
               path);
    return good;
}

// Takes `failure`, which may be NULL. One that is not the design's fault ends the whole run.
static bool conclude(suite_result result, GError *failure, GArray *results, GError **error)
{
    if (failure && error_exit_status(failure) != 1) {
        g_propagate_error(error, failure);
        return false;
    }
    result.failure = failure ? failure->message : NULL;
    suite_print(&result);
    suite_add(results, result);
    g_clear_error(&failure);
    return true;
}

bool suite_run(const char *design, const suite_options *options, GArray *results, GError **error)
{
    GError *failure = NULL;
    g_autoptr(project) p = project_open(design, options->project, &failure);
    g_autoptr(netlist) imported = p ? import_design(p, &failure) : NULL;
    g_auto(GStrv) scripts = !imported          ? NULL
                            : options->scripts ? g_strdupv((char **)options->scripts)
                                               : own_scripts(p, &failure);
    if (!scripts)
        return conclude((suite_result){(char *)design, "(design)", .is_error = true}, failure,
                        results, error);

    subject s = {design, options, p, imported};
    for (char **path = scripts; *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        int64_t start_us = g_get_monotonic_time();
        run_script(&s, *path, name, &failure);
        double seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
        if (!conclude((suite_result){(char *)design, name, .seconds = seconds},
                      g_steal_pointer(&failure), results, error))
            return false;
    }
    return true;
}
