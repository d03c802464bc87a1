// porch bench: the engine's speed beside Verilator's.
#include "cli/cli.h"

#include "base/files.h"
#include "base/scratch.h"
#include "base/tool.h"
#include "import/import.h"
#include "lab/compare/bench.h"

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void add_option(GStrvBuilder *argv, const char *option, const char *value)
{
    if (value)
        g_strv_builder_add_many(argv, option, value, NULL);
}

static void add_options(GStrvBuilder *argv, const char *option, GStrv values)
{
    for (; values && *values; values++)
        add_option(argv, option, *values);
}

// A whole new porch process with an empty cache. NAN if the design shows no frame.
static double time_first_frame(const char *design, const project_options *given,
                               bool allow_software)
{
    g_autoptr(scratch) cache = scratch_new(NULL);
    if (!cache)
        return NAN;
    g_autofree char *porch = files_executable();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, porch, "sim", "--frames", "1",
                            allow_software ? "--allow-software" : NULL, NULL);
    add_option(builder, "--top", given->top);
    add_option(builder, "--clock", given->clock);
    add_option(builder, "--board", given->board);
    add_options(builder, "-D", given->defines);
    add_options(builder, "-I", given->includes);
    add_options(builder, "-G", given->generics);
    add_option(builder, "--", design);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *setting = g_strconcat("XDG_CACHE_HOME=", cache->folder, NULL);

    int64_t start_us = g_get_monotonic_time();
    tool_call call = {.argv = (const char *const *)argv,
                      .environment = (const char *[]){setting, NULL}};
    if (!tool_run_checked(&call, NULL))
        return NAN;
    return (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
}

static cJSON *describe(const char *design, const bench_report *report, double first_frame_seconds)
{
    const bench_rival *best = &g_array_index(report->rivals, bench_rival, 0);
    g_autofree char *checksum = g_strdup_printf("%016" PRIx64, report->checksum);
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "design", design);
    cJSON_AddNumberToObject(row, "frames", (double)report->frames);
    cJSON_AddNumberToObject(row, "clocks", (double)report->clocks);
    cJSON_AddStringToObject(row, "checksum", checksum);
    cJSON_AddNumberToObject(row, "engine_mhz", report->engine_hz / 1e6);
    cJSON_AddNumberToObject(row, "board_mhz", report->board_hz / 1e6);
    cJSON_AddNumberToObject(row, "vector_share", report->vector_share);
    cJSON_AddNumberToObject(row, "ratio", report->engine_hz / best->hz);
    cJSON_AddNumberToObject(row, "board_ratio", report->board_hz / best->hz);
    cJSON_AddNumberToObject(row, "first_frame_seconds", first_frame_seconds);
    cJSON *rivals = cJSON_AddArrayToObject(row, "references");
    for (unsigned i = 0; i < report->rivals->len; i++) {
        const bench_rival *rival = &g_array_index(report->rivals, bench_rival, i);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", rival->name);
        cJSON_AddNumberToObject(entry, "mhz", rival->hz / 1e6);
        cJSON_AddNumberToObject(entry, "build_seconds", rival->build_seconds);
        cJSON_AddItemToArray(rivals, entry);
    }
    return row;
}

static void print_alone(const char *design, const bench_report *report, double first_frame_seconds)
{
    double best_hz = g_array_index(report->rivals, bench_rival, 0).hz;
    printf("%s: %" PRIu64 " frames, %" PRIu64 " clocks, the same outputs on every side\n", design,
           report->frames, report->clocks);
    printf("%10.1f MHz %7.1fx  porch's engine, %.1f %% of clocks in vector lanes\n",
           report->engine_hz / 1e6, report->engine_hz / best_hz, report->vector_share * 100);
    printf("%10.1f MHz %7.1fx  porch's whole board, with the monitor\n", report->board_hz / 1e6,
           report->board_hz / best_hz);
    for (unsigned i = 0; i < report->rivals->len; i++) {
        const bench_rival *rival = &g_array_index(report->rivals, bench_rival, i);
        printf("%10.*f MHz %7.1fx  %s", rival->hz < 1e6 ? 3 : 1, rival->hz / 1e6,
               rival->hz / best_hz, rival->name);
        printf(rival->build_seconds > 0 ? ", built in %.1f s\n" : "\n", rival->build_seconds);
    }
    if (!isnan(first_frame_seconds))
        printf("porch goes from source to first frame in %.2f s, with an empty cache\n",
               first_frame_seconds);
}

static void print_row(const char *design, const bench_report *report, double first_frame_seconds)
{
    const bench_rival *best = &g_array_index(report->rivals, bench_rival, 0);
    g_autofree char *name = g_path_get_basename(design);
    printf("%-28s %9.1f %9.2f %7.1fx %7.1fx %7.1f %7.2f  %s\n", name, report->engine_hz / 1e6,
           best->hz / 1e6, report->engine_hz / best->hz, report->board_hz / best->hz,
           best->build_seconds, first_frame_seconds, best->name);
    fflush(stdout);
}

typedef struct {
    const cli_call *call;
    bench_options options;
    cJSON *rows; // NULL unless JSON is wanted
    bool is_table;
    double log_ratios, log_board_ratios;
    unsigned measured;
} series;

static bool measure(series *s, const char *name, GError **error)
{
    g_autoptr(project) p = project_open(name, &s->call->project_options, error);
    g_autoptr(netlist) design = p ? import_design(p, error) : NULL;
    g_auto(bench_report) report = {0};
    if (!design || !bench_design(p, design, &s->options, &report, error))
        return false;
    double first_frame_seconds =
        time_first_frame(name, &s->call->project_options, s->options.play.allow_software);

    // Against an event-driven simulator, the ratio is of another kind.
    const bench_rival *best = &g_array_index(report.rivals, bench_rival, 0);
    if (best->build_seconds > 0) {
        s->log_ratios += log(report.engine_hz / best->hz);
        s->log_board_ratios += log(report.board_hz / best->hz);
        s->measured++;
    }
    if (s->rows)
        cJSON_AddItemToArray(s->rows, describe(name, &report, first_frame_seconds));
    else
        (s->is_table ? print_row : print_alone)(name, &report, first_frame_seconds);
    return true;
}

static void print_summary(series *s)
{
    double ratio = exp(s->log_ratios / s->measured);
    double board_ratio = exp(s->log_board_ratios / s->measured);
    if (s->rows) {
        cJSON *root = cJSON_CreateObject();
        cJSON_AddItemToObject(root, "designs", s->rows);
        cJSON_AddNumberToObject(root, "ratio", ratio);
        cJSON_AddNumberToObject(root, "board_ratio", board_ratio);
        char *text = cJSON_Print(root);
        puts(text);
        cJSON_free(text);
        cJSON_Delete(root);
    } else if (s->is_table && s->measured) {
        printf("%-48s %7.1fx %7.1fx  of the %u against Verilator\n", "geometric mean", ratio,
               board_ratio, s->measured);
    }
}

// In a table, a design that fails is reported and the others still run.
static bool measure_all(series *s, bool json, GError **error)
{
    s->is_table = g_strv_length(s->call->words) > 1;
    s->rows = json ? cJSON_CreateArray() : NULL;
    if (s->is_table && !json)
        printf("%-28s %9s %9s %8s %8s %7s %7s  %s\n", "design", "MHz", "rival MHz", "engine",
               "board", "build s", "cold s", "rival");
    bool all_ran = true;
    for (char **name = s->call->words; *name; name++) {
        g_autoptr(GError) cause = NULL;
        if (measure(s, *name, &cause))
            continue;
        if (!s->is_table || error_exit_status(cause) != 1) {
            cJSON_Delete(s->rows);
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        fprintf(stderr, "%s\n", cause->message);
        all_ran = false;
    }
    print_summary(s);
    return all_ran;
}

static bool run_bench(cli_call *call, GError **error)
{
    int frames = BENCH_FRAMES;
    int runs = BENCH_RUNS;
    int seed = 1;
    gboolean json = false;
    gboolean allow_software = false;
    g_auto(GStrv) more_verilators = NULL;
    const GOptionEntry entries[] = {
        {"frames", 0, 0, G_OPTION_ARG_INT, &frames, "How long each run plays (60)", "N"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "The best of this many counts (3)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Chooses the random inputs (1)", "N"},
        {"verilator", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &more_verilators,
         "Time this Verilator too; the fastest counts", "PROGRAM"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object", NULL},
        {"allow-software", 0, 0, G_OPTION_ARG_NONE, &allow_software,
         "Run a co-design's software, which is not confined", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse_design(call, entries, G_MAXUINT, error))
        return false;
    if (frames < 1 || runs < 1)
        return error_set(error, PORCH_ERROR_USAGE, "--frames and --runs count from 1");

    g_autofree char *installed = tool_find("verilator", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (installed || !more_verilators)
        g_strv_builder_add(builder, "verilator");
    if (more_verilators)
        g_strv_builder_addv(builder, (const char **)more_verilators);
    g_auto(GStrv) verilators = g_strv_builder_end(builder);
    series s = {.call = call,
                .options = {.play = {.seed = (uint32_t)seed, .allow_software = allow_software},
                            .frames = (uint64_t)frames,
                            .runs = (unsigned)runs,
                            .verilators = (const char *const *)verilators}};
    return measure_all(&s, json, error);
}

CLI_COMMAND(run_bench, "bench", "DESIGN...", "Time the engine beside Verilator", 70);
