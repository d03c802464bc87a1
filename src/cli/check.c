// porch check: what a real monitor or board would trip over.
#include "cli/cli.h"
#include "lab/batch.h"
#include "lab/power_up.h"

#include <stdio.h>
#include <unistd.h>

enum { DARK_FRAMES = 300 }; // a demo may fade in

static bool is_dark(const lab *l)
{
    g_autoptr(GArray) findings = lab_findings(l);
    for (unsigned i = 0; i < findings->len; i++) {
        if (g_str_equal(g_array_index(findings, finding, i).id, "black-picture"))
            return true;
    }
    return false;
}

static bool has_error(const GArray *findings)
{
    for (unsigned i = 0; i < findings->len; i++) {
        if (g_array_index(findings, finding, i).level == FINDING_ERROR)
            return true;
    }
    return false;
}

static void print_report(const lab *l, const GArray *findings)
{
    g_autofree char *summary = batch_summary(l);
    g_autofree char *ports = binding_describe(lab_binding(l), lab_design(l));
    g_autofree char *diagram = lab_timing_diagram(l);
    printf("%s\n%s\n%s\n", g_strchomp(ports), diagram ? diagram : "", summary);
    fflush(stdout);
    batch_print_findings(l, findings, true);
    if (findings->len == 0)
        puts("No findings.");
}

static bool run_check(cli_call *call, GError **error)
{
    g_autofree char *frames = NULL, *script_path = NULL;
    gboolean json = FALSE, allow_software = FALSE;
    const GOptionEntry entries[] = {
        {"frames", 0, 0, G_OPTION_ARG_FILENAME, &frames,
         "Watch N frames (default: the script, or else 60)", "N"},
        {"script", 0, 0, G_OPTION_ARG_FILENAME, &script_path, "Play a script meanwhile", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as JSON", NULL},
        {"allow-software", 0, 0, G_OPTION_ARG_NONE, &allow_software,
         "Let the design's own software run on this computer", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(project) p = cli_open_project(call, entries, error);
    batch_plan plan = {.frames = script_path ? 0 : BATCH_USUAL_FRAMES,
                       .show_progress = isatty(STDERR_FILENO)};
    g_autoptr(script) steps = NULL;
    if (!p || !batch_read_count("--frames", frames, &plan.frames, error) ||
        (script_path && !(steps = script_read(script_path, error))))
        return false;
    g_autoptr(lab) l = lab_open(p, &(lab_options){.allow_software = allow_software}, error);
    g_autoptr(player) playing = l ? player_new(l, steps, NULL, error) : NULL;
    if (!playing)
        return false;

    // A frame that never comes is a finding like any other.
    bool good = batch_run(l, playing, &plan, error);
    while (good && !frames && !script_path && lab_frames(l) < DARK_FRAMES && is_dark(l))
        good = lab_run_frames(l, 1, error);
    if (lab_gave_up(l))
        g_clear_error(error);
    g_autoptr(GArray) findings = lab_findings(l);
    power_up_findings(l, findings);
    if (json) {
        g_autofree char *text = batch_json(l, findings);
        puts(text);
    } else {
        print_report(l, findings);
    }
    return good && !has_error(findings);
}

CLI_COMMAND(run_check, "check", "DESIGN", "Say what a real monitor or board would trip over", 40);
