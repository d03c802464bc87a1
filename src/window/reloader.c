#include "window/reloader.h"

#include <gio/gio.h>

enum { SETTLE_MS = 30 }; // an editor saves in several steps

struct reloader {
    const window_options *options;
    reloader_done *done;
    void *data;

    GHashTable *files;    // canonical paths
    GHashTable *monitors; // of their folders, which outlive a file that is replaced; by path
    unsigned timer;
    GCancellable *under_way; // NULL while nothing is
    bool saved_again, failed;
};

// A job may outlive the reloader and the command line, so it has its own copy of the options.
typedef struct {
    window_options window;
    project_options project;
} job;

static job *job_new(const window_options *options)
{
    const project_options *p = options->project_options;
    job *j = g_new(job, 1);
    j->project = (project_options){.top = g_strdup(p->top),
                                   .clock = g_strdup(p->clock),
                                   .board = g_strdup(p->board),
                                   .defines = g_strdupv(p->defines),
                                   .includes = g_strdupv(p->includes),
                                   .generics = g_strdupv(p->generics)};
    j->window = (window_options){.design = g_intern_string(options->design),
                                 .project_options = &j->project,
                                 .script_path = g_intern_string(options->script_path),
                                 .allow_software = options->allow_software};
    return j;
}

static void job_free(void *data)
{
    job *j = data;
    project_options_clear(&j->project);
    g_free(j);
}

static void job_run(GTask *task, void *source G_GNUC_UNUSED, void *data,
                    GCancellable *cancellable G_GNUC_UNUSED)
{
    const job *j = data;
    GError *error = NULL;
    session *fresh = session_open(&j->window, &error);
    if (fresh)
        g_task_return_pointer(task, fresh, (GDestroyNotify)session_free);
    else
        g_task_return_error(task, error);
}

static void job_finished(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    reloader *r = data;
    g_autoptr(GError) error = NULL;
    session *fresh = g_task_propagate_pointer(G_TASK(result), &error);
    g_clear_object(&r->under_way);
    r->failed = !fresh;
    if (fresh || !r->saved_again) // else the error may be about a half-written file
        r->done(fresh, error, r->data);
    if (r->saved_again)
        reloader_request(r);
}

static gboolean start_job(void *data)
{
    reloader *r = data;
    r->timer = 0;
    r->under_way = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, r->under_way, job_finished, r);
    g_task_set_task_data(task, job_new(r->options), job_free);
    g_task_run_in_thread(task, job_run);
    return G_SOURCE_REMOVE;
}

void reloader_request(reloader *r)
{
    r->saved_again = r->under_way;
    g_clear_handle_id(&r->timer, g_source_remove);
    if (!r->under_way)
        r->timer = g_timeout_add(SETTLE_MS, start_job, r);
}

static void folder_changed(GFileMonitor *monitor G_GNUC_UNUSED, GFile *file,
                           GFile *other G_GNUC_UNUSED, GFileMonitorEvent event, void *data)
{
    reloader *r = data;
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && event != G_FILE_MONITOR_EVENT_DELETED)
        return;
    // The cure for an error may lie in a file that the last good version did not read.
    g_autofree char *name = g_file_get_basename(file);
    bool may_cure = r->failed && name[0] != '.' && !g_str_has_suffix(name, ".porch");
    if (may_cure || g_hash_table_contains(r->files, g_file_peek_path(file)))
        reloader_request(r);
}

static void watch_path(reloader *r, const char *path)
{
    char *canonical = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(canonical);
    g_hash_table_add(r->files, canonical);
    if (g_hash_table_contains(r->monitors, folder))
        return;
    g_autoptr(GFile) directory = g_file_new_for_path(folder);
    g_autoptr(GError) error = NULL;
    GFileMonitor *monitor = g_file_monitor_directory(directory, G_FILE_MONITOR_NONE, NULL, &error);
    if (!monitor) {
        g_printerr("porch: cannot watch %s for changes: %s\n", folder, error->message);
        return;
    }
    g_signal_connect(monitor, "changed", G_CALLBACK(folder_changed), r);
    g_hash_table_insert(r->monitors, g_steal_pointer(&folder), monitor);
}

static void watch_file(void *path, void *data)
{
    watch_path(data, path);
    g_autofree char *target = realpath(path, NULL); // of a symbolic link
    if (target)
        watch_path(data, target);
}

void reloader_watch(reloader *r, const session *s)
{
    const project *p = s->project;
    g_hash_table_remove_all(r->files);
    GPtrArray *lists[] = {
        lab_design(s->lab)->sources, p->sources, p->cores, p->constraints, p->software, p->files};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_foreach(lists[i], watch_file, r);
    g_autofree char *settings = g_build_filename(p->folder, "porch.ini", NULL);
    watch_file(settings, r); // also while there is none
}

static void monitor_free(void *monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

reloader *reloader_new(const window_options *options, reloader_done *done, void *data)
{
    reloader *r = g_new(reloader, 1);
    *r = (reloader){
        .options = options,
        .done = done,
        .data = data,
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, monitor_free),
    };
    return r;
}

void reloader_free(reloader *r)
{
    g_cancellable_cancel(r->under_way);
    g_clear_object(&r->under_way);
    g_clear_handle_id(&r->timer, g_source_remove);
    g_hash_table_unref(r->monitors);
    g_hash_table_unref(r->files);
    g_free(r);
}

bool reloader_is_busy(const reloader *r)
{
    return r->timer || r->under_way;
}
