// Testing many designs at once, each in a process of its own, so that none can stop the others.
#include "base/scratch.h"
#include "base/tool.h"
#include "lab/suite.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *self; // porch's own executable
    const suite_options *options;
    suite_limits limits;
    GAsyncQueue *done;
} batch;

typedef struct {
    const char *design;
    char *report; // where its porch writes the results
    GArray *results;
    bool is_done;
} job;

static void add_option(GStrvBuilder *argv, const char *name, const char *value)
{
    if (value)
        g_strv_builder_add_many(argv, name, value, NULL);
}

static void add_options(GStrvBuilder *argv, const char *name, char *const *values)
{
    for (; values && *values; values++)
        add_option(argv, name, *values);
}

static GStrv command_for(const batch *b, const job *j)
{
    const suite_options *o = b->options;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, b->self, "test", "--junit", j->report, "--failures",
                            o->failures_folder, NULL);
    if (o->update)
        g_strv_builder_add(argv, "--update");
    if (o->allow_software)
        g_strv_builder_add(argv, "--allow-software");
    add_option(argv, "--top", o->project->top);
    add_option(argv, "--clock", o->project->clock);
    add_option(argv, "--board", o->project->board);
    add_options(argv, "--define", o->project->defines);
    add_options(argv, "--include", o->project->includes);
    add_options(argv, "--generic", o->project->generics);
    g_strv_builder_add_many(argv, "--", j->design, NULL);
    if (o->scripts)
        g_strv_builder_addv(argv, (const char **)o->scripts);
    return g_strv_builder_end(argv);
}

static void run_job(void *data, void *shared)
{
    job *j = data;
    const batch *b = shared;
    g_auto(GStrv) argv = command_for(b, j);
    tool_call call = {.argv = (const char *const *)argv,
                      .timeout_s = b->limits.timeout_s,
                      .memory_mib = b->limits.memory_mib};
    g_auto(tool_result) result = {0};
    g_autoptr(GError) error = NULL;
    g_autofree char *failure = NULL;
    int64_t start_us = g_get_monotonic_time();
    bool ended = tool_run(&call, &result, &error);
    double seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;

    if (!ended && call.timeout_s && seconds >= call.timeout_s)
        failure = g_strdup_printf("%s: its tests passed the time limit of %u s (--timeout)",
                                  j->design, call.timeout_s);
    else if (!ended)
        failure = g_strdup_printf("%s: %s", j->design, error->message);
    else if (result.status > 2 && call.memory_mib)
        failure = g_strdup_printf("%s: its tests ended with status %d, perhaps at the limit of %u "
                                  "MiB (--memory)\n%s",
                                  j->design, result.status, call.memory_mib, result.err);
    else if (result.status > 1 || !suite_read_junit(j->report, j->results, NULL))
        failure = g_strdup_printf("%s: its tests could not run\n%s", j->design, result.err);
    if (failure)
        suite_add(j->results, (suite_result){(char *)j->design, "(design)", g_strchomp(failure),
                                             true, seconds});
    g_async_queue_push(b->done, j);
}

bool suite_run_apart(const char *const *designs, const suite_options *options, suite_limits limits,
                     GArray *results, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    g_autoptr(scratch) reports = self ? scratch_new(error) : NULL;
    if (!reports)
        return false;
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    batch b = {self, options, limits, done};
    GThreadPool *pool = g_thread_pool_new(run_job, &b, (int)limits.jobs, TRUE, error);
    if (!pool)
        return false;

    unsigned count = g_strv_length((char **)designs);
    g_autofree job *jobs = g_new0(job, count);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("%u.xml", i);
        jobs[i] = (job){designs[i], scratch_path(reports, name), suite_results_new(), false};
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    // Results are given in the order of the designs, whichever ends first.
    for (job *j = jobs; j < jobs + count; j++) {
        while (!j->is_done)
            ((job *)g_async_queue_pop(done))->is_done = true;
        for (unsigned i = 0; i < j->results->len; i++) {
            suite_print(&g_array_index(j->results, suite_result, i));
            suite_add(results, g_array_index(j->results, suite_result, i));
        }
        g_array_unref(j->results);
        g_free(j->report);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return true;
}
