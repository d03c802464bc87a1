// porch build: a bitstream for an iCE40 board.
#include "cli/cli.h"

#include "base/files.h"
#include "export/board/bitstream.h"
#include "import/import.h"

#include <stdio.h>

static void show_progress(const char *step, void *data)
{
    (void)data;
    fprintf(stderr, "%s\n", step);
}

static void print_report(const bitstream_report *report)
{
    printf("logic cells  %u of %u\n", report->logic_cells.used, report->logic_cells.available);
    printf("block RAMs   %u of %u\n", report->block_rams.used, report->block_rams.available);
    if (report->fmax_mhz > 0)
        printf("fmax         %.2f MHz (needs %.2f MHz; placement seed %u)\n", report->fmax_mhz,
               report->needed_mhz, report->seed);
}

static bool build(const board_project *bp, const netlist *design, const char *folder, bool flash,
                  GError **error)
{
    if (!bp->board->flash)
        return error_set(error, PORCH_ERROR_USAGE,
                         "porch builds for the iCE40 boards, icebreaker and goboard. The %s needs "
                         "its own tools: `porch export --board %s` writes a project for them",
                         bp->board->title, bp->board->name);
    g_autofree char *name = g_strdelimit(g_strconcat(net_name(design), ".bin", NULL), "/", '_');
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !bitstream_is_file(path))
        return error_set(error, PORCH_ERROR_USAGE, "%s is in the way, and is not a bitstream",
                         path);
    if (!board_project_write(bp, folder, error))
        return false;
    printf("%s on the %s\n%s", bp->name, bp->board->title, bp->summary->str);
    fflush(stdout);

    bitstream_report report;
    g_autoptr(GBytes) bits = bitstream_build(bp, design, &report, show_progress, NULL, error);
    if (!bits ||
        !files_write(path, g_bytes_get_data(bits, NULL), (gssize)g_bytes_get_size(bits), error))
        return false;
    print_report(&report);
    printf("wrote %s\n", path);
    fflush(stdout);
    return !flash || bitstream_flash(bp->board, path, show_progress, NULL, error);
}

static bool run_build(cli_call *call, GError **error)
{
    g_autofree char *folder = NULL;
    gboolean flash = FALSE;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write to", "DIR"},
        {"flash", 0, 0, G_OPTION_ARG_NONE, &flash, "Then load the board, with openFPGALoader",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(project) p = cli_open_project(call, options, error);
    if (!p)
        return false;
    if (!folder || !*folder)
        return error_set(error, PORCH_ERROR_USAGE, "say where the bitstream goes, with -o DIR");
    g_autoptr(netlist) design = import_design(p, error);
    if (!design)
        return false;
    // Yosys reads no VHDL, so it gets porch's translation, where there is one.
    if (p->language == PROJECT_VHDL &&
        (design->clocks_lowered || design->clock_multiply != design->clock_divide))
        return error_at(error, NET_SCOPE(design, NET_TOP)->pos,
                        "porch builds VHDL only if it has one clock and no PLL, latch or "
                        "asynchronous reset. `porch export --board` writes a project for Yosys "
                        "with the GHDL plugin");
    g_autoptr(board_project) bp = board_project_new(p, design, EXPORT_VERILOG, error);
    return bp && build(bp, design, folder, flash, error);
}

CLI_COMMAND(run_build, "build", "DESIGN --board BOARD -o DIR [--flash]",
            "Make a bitstream for an iCE40 board", 90);
