// porch export: a design as one Verilog or VHDL file, or as a project for a board.
#include "cli/cli.h"

#include "export/board/board_project.h"
#include "export/export.h"
#include "export/output.h"
#include "import/import.h"

#include <stdio.h>

static bool export_alone(const netlist *design, export_language language, const char *folder,
                         GError **error)
{
    g_autofree char *text = export_text(design, &(export_options){.language = language}, error);
    g_autofree char *name = g_strdup_printf("%s.%s", net_name(design), export_extension(language));
    g_strdelimit(name, "/", '_');
    if (!text || !export_write_files(folder, &(export_file){name, text}, 1, error))
        return false;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    printf("wrote %s\n", path);
    return true;
}

static bool export_for_board(const project *p, const netlist *design, export_language language,
                             const char *folder, GError **error)
{
    g_autoptr(board_project) bp = board_project_new(p, design, language, error);
    if (!bp || !board_project_write(bp, folder, error))
        return false;
    printf("%s on the %s\n%swrote %u files to %s; its README.md says how to build them\n", bp->name,
           bp->board->title, bp->summary->str, bp->files->len, folder);
    return true;
}

static bool run_export(cli_call *call, GError **error)
{
    g_autofree char *language_name = NULL;
    g_autofree char *folder = NULL;
    const GOptionEntry options[] = {
        {"lang", 0, 0, G_OPTION_ARG_FILENAME, &language_name, "verilog (the default) or vhdl",
         "LANGUAGE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write to", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse_design(call, options, 1, error))
        return false;
    if (!folder || !*folder)
        return error_set(error, PORCH_ERROR_USAGE, "say where the export goes, with -o DIR");
    bool is_vhdl = language_name && g_ascii_strcasecmp(language_name, "vhdl") == 0;
    if (language_name && !is_vhdl && g_ascii_strcasecmp(language_name, "verilog") != 0)
        return error_set(error, PORCH_ERROR_USAGE, "--lang is verilog or vhdl, not '%s'",
                         language_name);
    export_language language = is_vhdl ? EXPORT_VHDL : EXPORT_VERILOG;

    g_autoptr(project) p = project_open(call->words[0], &call->project_options, error);
    g_autoptr(netlist) design = p ? import_design(p, error) : NULL;
    if (design && call->project_options.board) {
        bool keeps_vhdl = !language_name && p->language == PROJECT_VHDL;
        return export_for_board(p, design, keeps_vhdl ? EXPORT_VHDL : language, folder, error);
    }
    return design && export_alone(design, language, folder, error);
}

CLI_COMMAND(run_export, "export", "DESIGN --lang verilog|vhdl [--board BOARD] -o DIR",
            "Write a design as Verilog or VHDL, or as a project for a board", 80);
