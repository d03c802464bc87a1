#include "lab/compare/verify.h"

#include "lab/compare/sources.h"

#include <inttypes.h>

enum { SLOW_ONLY_FRAMES = 2 }; // the default where nothing faster than Icarus or GHDL can run

typedef struct {
    const project *project;
    const verify_options *options;
    trace_layout *layout;
    reference_hdl *hdl[2]; // by language, made when first needed
    reference *references[VERIFY_KINDS];
    verify_report *report;
} jury;

static void jury_clear(jury *j)
{
    for (size_t i = 0; i < VERIFY_KINDS; i++)
        g_clear_pointer(&j->references[i], reference_free);
    for (size_t i = 0; i < G_N_ELEMENTS(j->hdl); i++)
        g_clear_pointer(&j->hdl[i], reference_hdl_free);
    trace_layout_free(j->layout);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(jury, jury_clear)

static void result_clear(void *data)
{
    verify_result *result = data;
    g_free(result->reference);
    g_free(result->reason);
}

void verify_report_clear(verify_report *report)
{
    g_clear_pointer(&report->results, g_array_unref);
}

static const char *kind_name(verify_kind kind)
{
    return (const char *[]){"Native C", "Verilator", "Icarus", "GHDL"}[kind];
}

static bool can_read(verify_kind kind, project_language language)
{
    if (language == PROJECT_VERILOG)
        return kind == VERIFY_VERILATOR || kind == VERIFY_ICARUS;
    return language == PROJECT_C || kind == VERIFY_GHDL;
}

static reference *build(jury *j, verify_kind kind, GError **error)
{
    if (kind == VERIFY_NATIVE)
        return sources_native(j->project, j->layout, error);
    export_language language = kind == VERIFY_GHDL ? EXPORT_VHDL : EXPORT_VERILOG;
    reference_hdl **hdl = &j->hdl[language];
    if (!*hdl)
        *hdl = sources_hdl(j->project, j->layout->design, language, error);
    if (!*hdl)
        return NULL;
    if (kind == VERIFY_VERILATOR)
        return reference_new_verilator(j->layout, *hdl, j->options->verilator, false, error);
    return (kind == VERIFY_GHDL ? reference_new_ghdl : reference_new_icarus)(j->layout, *hdl,
                                                                             error);
}

// Unless it was asked for by name, a reference may be missing, and Verilator may refuse a user's
// Verilog; Icarus then stands in.
static bool build_all(jury *j, GError **error)
{
    project_language language = j->project->language;
    unsigned asked = j->options->kinds;
    g_autoptr(GError) first_error = NULL;
    bool any = false;
    for (verify_kind kind = 0; kind < VERIFY_KINDS; kind++) {
        if (asked >> kind & 1 && !can_read(kind, language))
            return error_set(error, PORCH_ERROR_USAGE, "%s cannot run the sources of %s",
                             kind_name(kind), j->project->name);
        if (asked ? !(asked >> kind & 1)
                  : !can_read(kind, language) || (any && language != PROJECT_C))
            continue;
        g_autoptr(GError) cause = NULL;
        j->references[kind] = build(j, kind, &cause);
        any |= !cause;
        if (!cause)
            continue;
        if (asked || (language == PROJECT_C && cause->code != PORCH_ERROR_TOOL)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        verify_result skipped = {.reference = g_strdup(kind_name(kind)),
                                 .verdict = VERIFY_SKIPPED,
                                 .reason = g_strdup(cause->message)};
        g_array_append_val(j->report->results, skipped);
        if (!first_error)
            first_error = g_steal_pointer(&cause);
    }
    if (!any)
        g_propagate_error(error, g_steal_pointer(&first_error));
    return any;
}

static bool has_fast_reference(const jury *j)
{
    return j->references[VERIFY_NATIVE] || j->references[VERIFY_VERILATOR];
}

static uint64_t clock_limit(const jury *j, verify_kind kind)
{
    if (kind < VERIFY_ICARUS)
        return UINT64_MAX;
    if (j->options->slow_clocks)
        return j->options->slow_clocks;
    bool is_main = !has_fast_reference(j) && j->project->language != PROJECT_C;
    return is_main ? UINT64_MAX : VERIFY_SLOW_CLOCKS;
}

static bool is_over(const jury *j, const play *game)
{
    bool is_fast = has_fast_reference(j);
    if (!is_fast && lab_clock(game->lab) >= clock_limit(j, VERIFY_GHDL))
        return true;
    if (j->options->frames)
        return play_frames(game) >= j->options->frames;
    if (game->player)
        return player_done(game->player);
    return play_frames(game) >= (is_fast ? VERIFY_FRAMES : SLOW_ONLY_FRAMES);
}

static bool run(jury *j, play *game, GError **error)
{
    for (verify_kind kind = 0; kind < VERIFY_KINDS; kind++) {
        uint64_t limit = MIN(clock_limit(j, kind), UINT64_MAX - game->reset_clocks);
        reference *r = j->references[kind];
        if (r && !reference_start(r, game->reset_clocks + limit, error))
            return false;
    }
    for (;;) {
        bool agree = true;
        for (size_t i = 0; i < VERIFY_KINDS; i++)
            if (j->references[i])
                agree &= reference_feed(j->references[i], game->trace);
        g_array_set_size(game->trace, 0);
        if (!agree || is_over(j, game))
            return true;
        if (!play_on(game, PIN_BLOCK_CLOCKS, error))
            return false;
    }
}

static verify_result conclude(reference *r, uint64_t reset_clocks)
{
    reference_outcome outcome = reference_finish(r);
    verify_result result = {.reference = g_strdup(reference_name(r)),
                            .verdict = outcome.problem ? VERIFY_DIFFERS : VERIFY_AGREES,
                            .clocks = outcome.clocks - MIN(outcome.clocks, reset_clocks),
                            .undefined_clocks = outcome.undefined_clocks};
    g_autofree char *problem = outcome.problem;
    if (problem && outcome.clocks < reset_clocks)
        result.reason = g_strdup_printf("in clock %" PRIu64 " of the power-on reset, %s",
                                        outcome.clocks, problem);
    else if (problem)
        result.reason = g_strdup_printf("in clock %" PRIu64 ", %s", result.clocks, problem);
    return result;
}

bool verify_design(const project *p, const netlist *design, const verify_options *options,
                   verify_report *report, GError **error)
{
    *report = (verify_report){.results = g_array_new(false, false, sizeof(verify_result))};
    g_array_set_clear_func(report->results, result_clear);
    g_auto(jury) j = {
        .project = p, .options = options, .layout = trace_layout_new(design), .report = report};
    g_autoptr(play) game = play_new(p, design, j.layout, &options->play, error);
    if (!game || !build_all(&j, error) || !run(&j, game, error))
        return false;

    report->frames = play_frames(game);
    report->clocks = lab_clock(game->lab);
    for (size_t i = 0; i < VERIFY_KINDS; i++) {
        if (j.references[i]) {
            verify_result result = conclude(j.references[i], game->reset_clocks);
            g_array_append_val(report->results, result);
        }
    }
    return true;
}
