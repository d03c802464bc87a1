// porch list: the built-in designs and the boards.
#include "cli/cli.h"
#include "project/board_file.h"

#include <stdio.h>

static bool list_designs(GError **error)
{
    g_auto(GStrv) names = project_list_built_in();
    puts("Designs:");
    for (char **name = names; *name; name++) {
        g_autoptr(project) p = project_open(*name, NULL, error);
        if (!p)
            return false;
        g_autofree char *about = g_key_file_get_string(p->settings, "design", "description", NULL);
        printf("  %-12s %s\n", *name, about ? about : "");
    }
    return true;
}

static bool list_boards(GError **error)
{
    g_autoptr(GPtrArray) boards = board_file_load_all(error);
    if (!boards)
        return false;
    puts("\nBoards:");
    for (unsigned i = 0; i < boards->len; i++) {
        const board_file *board = boards->pdata[i];
        printf("  %-12s %-27s %-18s %s\n", board->name, board->title, board->part,
               !board->pll    ? "run"
               : board->flash ? "run, export, build"
                              : "run, export");
    }
    return true;
}

static bool run_list(cli_call *call, GError **error)
{
    return cli_parse(call, NULL, 0, 0, error) && list_designs(error) && list_boards(error);
}

CLI_COMMAND(run_list, "list", "", "List the built-in designs and the boards", 10);
