#include "lab/compare/bench.h"

#include "lab/compare/sources.h"
#include "lab/compare/workload.h"

#include <time.h>

// The engine samples some two million clocks before it plans, so a warm-up is at least twice that.
enum { WARM_UP_CLOCKS = 5 << 20, MOST_WARM_UPS = 6, SLOW_RIVAL_CLOCKS = 500000 };

typedef struct {
    const project *project;
    const bench_options *options;
    trace_layout *layout;
    GPtrArray *hdls;       // of reference_hdl
    GPtrArray *verilators; // of reference, in step with the report's rivals
    bench_report *report;
} race;

static void race_clear(race *r)
{
    g_ptr_array_unref(r->verilators);
    g_ptr_array_unref(r->hdls);
    trace_layout_free(r->layout);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(race, race_clear)

static void rival_clear(void *data)
{
    g_free(((bench_rival *)data)->name);
}

void bench_report_clear(bench_report *report)
{
    g_clear_pointer(&report->rivals, g_array_unref);
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void keep_best(double *best_hz, uint64_t clocks, double seconds)
{
    *best_hz = MAX(*best_hz, (double)clocks / MAX(seconds, 1e-9));
}

static bench_rival *add_rival(race *r, const reference *rival)
{
    bench_rival entry = {g_strdup(reference_name(rival)), 0, reference_build_seconds(rival)};
    g_array_append_val(r->report->rivals, entry);
    return &g_array_index(r->report->rivals, bench_rival, r->report->rivals->len - 1);
}

static bool add_hdl(race *r, reference_hdl *hdl)
{
    if (hdl)
        g_ptr_array_add(r->hdls, hdl);
    return hdl != NULL;
}

static bool gather_hdls(race *r, GError **error)
{
    const netlist *design = r->layout->design;
    export_language language = r->project->language == PROJECT_VHDL ? EXPORT_VHDL : EXPORT_VERILOG;
    return add_hdl(r, sources_hdl(r->project, design, language, error)) &&
           (r->project->language != PROJECT_C ||
            add_hdl(r, reference_hdl_export(design, language, true, error)));
}

// A Verilator that refuses a user's sources drops out. Any other failure ends the benchmark.
static bool build_verilators(race *r, GError **error)
{
    for (unsigned i = 0; r->project->language != PROJECT_VHDL && i < r->hdls->len; i++) {
        for (const char *const *program = r->options->verilators; *program; program++) {
            g_autoptr(GError) cause = NULL;
            reference *rival =
                reference_new_verilator(r->layout, r->hdls->pdata[i], *program, true, &cause);
            if (rival) {
                g_ptr_array_add(r->verilators, rival);
                add_rival(r, rival);
            } else if (r->project->language == PROJECT_C || cause->code == PORCH_ERROR_TOOL) {
                g_propagate_error(error, g_steal_pointer(&cause));
                return false;
            }
        }
    }
    return true;
}

// Icarus or GHDL, on the start of the same play. They compare every clock instead of summing.
static bool time_slow_rival(race *r, GError **error)
{
    const reference_hdl *hdl = r->hdls->pdata[0];
    g_autoptr(reference) rival =
        (hdl->language == EXPORT_VHDL ? reference_new_ghdl : reference_new_icarus)(r->layout, hdl,
                                                                                   error);
    g_autoptr(play) game =
        rival ? play_new(r->project, r->layout->design, r->layout, &r->options->play, error) : NULL;
    if (!game)
        return false;
    while (lab_clock(game->lab) < SLOW_RIVAL_CLOCKS && play_frames(game) < r->options->frames)
        if (!play_on(game, PIN_BLOCK_CLOCKS, error))
            return false;

    int64_t start_us = g_get_monotonic_time();
    if (!reference_start(rival, UINT64_MAX, error))
        return false;
    reference_feed(rival, game->trace);
    reference_outcome outcome = reference_finish(rival);
    keep_best(&add_rival(r, rival)->hz, outcome.clocks,
              (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC);
    g_autofree char *problem = outcome.problem;
    return !problem ||
           error_set(error, PORCH_ERROR_DESIGN, "%s: %s", reference_name(rival), problem);
}

// The engine interprets, profiles and compiles during its first frames.
static void warm_up(workload *w, bench_report *report)
{
    for (unsigned i = 0; i < MOST_WARM_UPS; i++) {
        sim_counts before = sim_count(w->engine);
        uint64_t runs = WARM_UP_CLOCKS / w->clocks + 1;
        for (uint64_t run = 0; run < runs; run++)
            report->checksum = workload_run(w);
        sim_counts after = sim_count(w->engine);
        report->vector_share =
            (double)(after.vector_clocks - before.vector_clocks) / (double)(runs * w->clocks);
        if (after.compiles == before.compiles &&
            after.interpreted_clocks == before.interpreted_clocks)
            return;
    }
}

static bool check_sum(const race *r, const char *name, uint64_t checksum, GError **error)
{
    return checksum == r->report->checksum ||
           error_set(error, PORCH_ERROR_DESIGN,
                     "%s: the checksum of %s is not the engine's, so they cannot be compared; "
                     "`porch verify` looks for the clock and the pin",
                     r->project->name, name);
}

// The board plays on from where it is, so each run of it sees new frames.
static bool time_board(const race *r, play *board, double *best_hz, GError **error)
{
    uint64_t first_clock = lab_clock(board->lab);
    uint64_t end_clock = first_clock + r->report->clocks;
    double start = cpu_seconds();
    while (lab_clock(board->lab) < end_clock)
        if (!play_on(board, end_clock - lab_clock(board->lab), error))
            return false;
    keep_best(best_hz, end_clock - first_clock, cpu_seconds() - start);
    return true;
}

static bool run_round(race *r, workload *w, play *board, GError **error)
{
    bench_report *report = r->report;
    double start = cpu_seconds();
    uint64_t checksum = workload_run(w);
    keep_best(&report->engine_hz, w->clocks, cpu_seconds() - start);
    if (!check_sum(r, "a second run", checksum, error) ||
        !time_board(r, board, &report->board_hz, error))
        return false;

    for (unsigned i = 0; i < r->verilators->len; i++) {
        bench_rival *rival = &g_array_index(report->rivals, bench_rival, i);
        double seconds;
        if (!reference_time(r->verilators->pdata[i], w->trace, &seconds, &checksum, error) ||
            !check_sum(r, rival->name, checksum, error))
            return false;
        keep_best(&rival->hz, w->clocks, seconds);
    }
    return true;
}

static int fastest_first(const void *a, const void *b)
{
    double first = ((const bench_rival *)a)->hz;
    double second = ((const bench_rival *)b)->hz;
    return (first < second) - (first > second);
}

bool bench_design(const project *p, const netlist *design, const bench_options *options,
                  bench_report *report, GError **error)
{
    *report = (bench_report){.rivals = g_array_new(false, false, sizeof(bench_rival))};
    g_array_set_clear_func(report->rivals, rival_clear);
    g_auto(race) r = {p,
                      options,
                      trace_layout_new(design),
                      g_ptr_array_new_with_free_func((GDestroyNotify)reference_hdl_free),
                      g_ptr_array_new_with_free_func((GDestroyNotify)reference_free),
                      report};
    g_autoptr(play) game = play_new(p, design, r.layout, &options->play, error);
    if (!game || !gather_hdls(&r, error) || !build_verilators(&r, error))
        return false;
    g_autoptr(workload) w = workload_new(game, options->frames, error);
    g_clear_pointer(&game, play_free); // a co-design's software runs on one board at a time
    if (!w || (!r.verilators->len && !time_slow_rival(&r, error)))
        return false;
    report->frames = w->frames;
    report->clocks = w->clocks;

    g_autoptr(play) board = play_new(p, design, NULL, &options->play, error);
    double cold_hz = 0;
    do {
        if (!board || !time_board(&r, board, &cold_hz, error))
            return false;
    } while (lab_clock(board->lab) < WARM_UP_CLOCKS);
    warm_up(w, report);
    for (unsigned i = 0; i < options->runs; i++)
        if (!run_round(&r, w, board, error))
            return false;
    g_array_sort(report->rivals, fastest_first);
    return true;
}
