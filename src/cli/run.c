// porch run: plays a design in a window.
#include "cli/cli.h"
#include "window/window.h"

static bool run_run(cli_call *call, GError **error)
{
    g_autofree char *script_path = NULL;
    g_autofree char *record_path = NULL;
    gboolean allow_software = FALSE;
    const GOptionEntry entries[] = {
        {"script", 0, 0, G_OPTION_ARG_FILENAME, &script_path, "Play a script along", "FILE"},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &record_path, "Write the play as a script", "FILE"},
        {"allow-software", 0, 0, G_OPTION_ARG_NONE, &allow_software,
         "Let a co-design's software run on this computer", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse_design(call, entries, 1, error))
        return false;
    window_options options = {.design = call->words[0],
                              .project_options = &call->project_options,
                              .script_path = script_path,
                              .record_path = record_path,
                              .allow_software = allow_software};
    return window_play(&options, error);
}

CLI_COMMAND(run_run, "run", "DESIGN", "Play a design in a window, in real time", 20);
