// porch test: scripts on one design, or on a whole class's.
#include "cli/cli.h"
#include "lab/draft.h"
#include "lab/suite.h"

#include <stdio.h>

enum { UNSET = G_MININT, USUAL_TIMEOUT_S = 300, USUAL_MEMORY_MIB = 4096, MOST_JOBS = 1024 };

// After the first argument, a design is a folder, a source file or a built-in name.
static bool is_script(const char *word)
{
    g_autofree char *lower = g_ascii_strdown(word, -1);
    return g_str_has_suffix(lower, ".porch") ||
           (g_file_test(word, G_FILE_TEST_EXISTS) && !g_file_test(word, G_FILE_TEST_IS_DIR) &&
            !g_regex_match_simple("\\.(c|v|sv|vhdl?|xpr|xise|qsf|qpf|yaml|ini)$", lower, 0, 0));
}

static GStrv pick(char *const *words, bool scripts)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char *const *word = words; *word; word++) {
        if ((word != words && is_script(*word)) == scripts)
            g_strv_builder_add(builder, *word);
    }
    return g_strv_builder_end(builder);
}

static bool report(const GArray *results, const char *junit, GError **error)
{
    unsigned failed = 0;
    for (unsigned i = 0; i < results->len; i++)
        failed += g_array_index(results, suite_result, i).failure != NULL;
    printf("%u passed, %u failed\n", results->len - failed, failed);
    return (!junit || suite_write_junit(results, junit, error)) && failed == 0;
}

static bool run_test(cli_call *call, GError **error)
{
    g_autofree char *junit = NULL, *failures = NULL;
    gboolean update = FALSE, allow_software = FALSE;
    int jobs = (int)g_get_num_processors(), timeout_s = UNSET, memory_mib = UNSET;
    const GOptionEntry entries[] = {
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit, "Write the results as JUnit XML", "FILE"},
        {"update", 0, 0, G_OPTION_ARG_NONE, &update, "Write the pictures that scripts expect",
         NULL},
        {"failures", 0, 0, G_OPTION_ARG_FILENAME, &failures,
         "Where the pictures of failed frames go (default: porch's cache)", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &jobs, "Designs at a time (default: one a core)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &timeout_s,
         "The time limit of each design; 0 for none (default for several: 300)", "SECONDS"},
        {"memory", 0, 0, G_OPTION_ARG_INT, &memory_mib,
         "The memory limit of each design; 0 for none (default for several: 4096)", "MIB"},
        {"allow-software", 0, 0, G_OPTION_ARG_NONE, &allow_software,
         "Let the designs' own software run on this computer", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse_design(call, entries, G_MAXUINT, error) ||
        (junit && !draft_can_write(junit, error)))
        return false;
    if (jobs < 1 || jobs > MOST_JOBS || (timeout_s < 0 && timeout_s != UNSET) ||
        (memory_mib < 0 && memory_mib != UNSET))
        return error_set(error, PORCH_ERROR_USAGE,
                         "--jobs is from 1 to %d, and a limit cannot be negative", MOST_JOBS);
    if (!failures)
        failures = g_build_filename(g_get_user_cache_dir(), "porch-failures", NULL);

    g_auto(GStrv) designs = pick(call->words, false);
    g_auto(GStrv) scripts = pick(call->words, true);
    suite_options options = {.scripts = scripts[0] ? (const char *const *)scripts : NULL,
                             .project = &call->project_options,
                             .failures_folder = failures,
                             .update = update,
                             .allow_software = allow_software};
    bool several = designs[1] != NULL;
    suite_limits limits = {
        .jobs = MIN((unsigned)jobs, g_strv_length(designs)),
        .timeout_s = (unsigned)(timeout_s != UNSET ? timeout_s : several * USUAL_TIMEOUT_S),
        .memory_mib = (unsigned)(memory_mib != UNSET ? memory_mib : several * USUAL_MEMORY_MIB)};
    g_autoptr(GArray) results = suite_results_new();
    bool ran = several || limits.timeout_s || limits.memory_mib
                   ? suite_run_apart((const char *const *)designs, &options, limits, results, error)
                   : suite_run(designs[0], &options, results, error);
    return ran && report(results, junit, error);
}

CLI_COMMAND(run_test, "test", "DESIGN... [SCRIPT...]", "Run test scripts, on one design or many",
            50);
