#include "cli/cli.h"

static bool parse(cli_call *call, const GOptionEntry *options, const GOptionEntry *more,
                  GError **error)
{
    g_autofree char *name = g_strconcat("porch ", call->about->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(call->about->arguments);
    g_option_context_set_summary(context, call->about->summary);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);
    if (more)
        g_option_context_add_main_entries(context, more, NULL);
    if (!g_option_context_parse_strv(context, &call->words, error))
        return false;

    g_auto(GStrv) words = call->words;
    call->words = g_strdupv(words + (words[1] && g_str_equal(words[1], "--") ? 2 : 1));
    return true;
}

static bool check_count(const cli_call *call, unsigned least, unsigned most, GError **error)
{
    unsigned count = g_strv_length(call->words);
    if (count >= least && count <= most)
        return true;
    return error_set(error, PORCH_ERROR_USAGE, "usage: porch %s %s (--help lists the options)",
                     call->about->name, call->about->arguments);
}

bool cli_parse(cli_call *call, const GOptionEntry *options, unsigned least, unsigned most,
               GError **error)
{
    return parse(call, options, NULL, error) && check_count(call, least, most, error);
}

bool cli_parse_design(cli_call *call, const GOptionEntry *options, unsigned most, GError **error)
{
    project_options *o = &call->project_options;
    const GOptionEntry shared[] = {
        {"top", 0, 0, G_OPTION_ARG_FILENAME, &o->top, "The top module or entity", "NAME"},
        {"clock", 0, 0, G_OPTION_ARG_FILENAME, &o->clock, "The clock, such as 50MHz", "HZ"},
        {"board", 0, 0, G_OPTION_ARG_FILENAME, &o->board, "A board from `porch list`", "BOARD"},
        {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &o->defines, "Define a macro",
         "NAME[=VALUE]"},
        {"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &o->includes,
         "Search a folder for includes", "DIR"},
        {"generic", 'G', 0, G_OPTION_ARG_FILENAME_ARRAY, &o->generics,
         "Set a parameter or generic of the top", "NAME=VALUE"},
        G_OPTION_ENTRY_NULL,
    };
    return parse(call, options, shared, error) && check_count(call, 1, most, error);
}

project *cli_open_project(cli_call *call, const GOptionEntry *options, GError **error)
{
    if (!cli_parse_design(call, options, 1, error))
        return NULL;
    return project_open(call->words[0], &call->project_options, error);
}
