// porch new: a starter project that plays and passes its test.
#include "base/files.h"
#include "cli/cli.h"
#include "export/names.h"

#include <stdio.h>

typedef struct {
    const char *option, *extension;
    export_language spelling; // of its identifiers
    const char *const *headers;
} starter;

static const starter STARTERS[] = {
    {"c", "c", EXPORT_VERILOG,
     (const char *[]){"include/porch/vga.h", "include/porch/colour.h", NULL}},
    {"verilog", "v", EXPORT_VERILOG, (const char *[]){NULL}},
    {"vhdl", "vhd", EXPORT_VHDL, (const char *[]){NULL}},
};

static void avoid_words(rtl_names *names, const char *code)
{
    g_auto(GStrv) words = g_regex_split_simple("(?://|--).*|@NAME@|\\W", code, 0, 0);
    for (char **word = words; *word; word++)
        if (**word)
            rtl_names_avoid(names, *word);
}

static bool avoid_file(rtl_names *names, const char *shared, GError **error)
{
    g_autofree char *path = files_shared(shared);
    g_autofree char *code = files_read_text(path, error);
    if (code)
        avoid_words(names, code);
    return code;
}

// The folder's name, or the nearest one that is an identifier and means nothing else in the source.
static const char *design_name(const starter *s, const char *folder, GError **error)
{
    g_autoptr(rtl_names) names = rtl_names_new(s->spelling);
    g_autofree char *top = g_strconcat("templates/new/top.", s->extension, NULL);
    if (!avoid_file(names, top, error))
        return NULL;
    for (const char *const *header = s->headers; *header; header++)
        if (!avoid_file(names, *header, error))
            return NULL;
    avoid_words(names, "main std work");
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *wish = g_path_get_basename(absolute);
    if (*s->headers && rtl_names_is_cpp_word(wish))
        rtl_names_avoid(names, wish);
    return rtl_names_take(names, "%s", wish);
}

static bool write_project(const starter *s, const char *folder, const char *name, GError **error)
{
    g_autofree char *top_template = g_strconcat("new/top.", s->extension, NULL);
    g_autofree char *top = g_strconcat(name, ".", s->extension, NULL);
    const struct {
        const char *template, *name;
    } files[] = {{top_template, top},
                 {"new/porch.ini", "porch.ini"},
                 {"new/moves.porch", "tests/moves.porch"}};

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
        g_autofree char *text =
            files_template(files[i].template, (const char *[]){"NAME", name, NULL}, error);
        if (!text || !files_write(path, text, -1, error))
            return false;
        printf("wrote %s\n", path);
    }
    return true;
}

// Beside other sources the starter would not be the design, so even a folder that merely holds
// them is refused. Hidden files, such as a fresh repository's, do no harm.
static bool check_unused(const char *folder, GError **error)
{
    bool is_folder = g_file_test(folder, G_FILE_TEST_IS_DIR);
    bool used = !is_folder && (g_file_test(folder, G_FILE_TEST_EXISTS) ||
                               g_file_test(folder, G_FILE_TEST_IS_SYMLINK));
    g_autoptr(GDir) readable = is_folder ? g_dir_open(folder, 0, error) : NULL;
    if (is_folder && !readable)
        return false;
    for (const char *entry; readable && (entry = g_dir_read_name(readable));)
        used |= entry[0] != '.';
    return !used || error_set(error, PORCH_ERROR_USAGE,
                              "%s already exists, and porch new overwrites nothing: choose another "
                              "name or an empty folder",
                              folder);
}

static void print_next_steps(const char *folder)
{
    g_auto(GStrv) built_in = project_list_built_in();
    g_autofree char *path = g_strconcat(
        g_strv_contains((const char *const *)built_in, folder) ? "./" : "", folder, NULL);
    g_autofree char *word =
        g_regex_match_simple("^[\\w./-]+$", path, 0, 0) ? g_strdup(path) : g_shell_quote(path);
    printf("\nPlay it:  porch run %s\nTest it:  porch test %s\n", word, word);
}

static bool run_new(cli_call *call, GError **error)
{
    g_autofree char *language = NULL;
    const GOptionEntry entries[] = {
        {"lang", 0, 0, G_OPTION_ARG_FILENAME, &language, "c (the default), verilog or vhdl",
         "LANGUAGE"},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse(call, entries, 1, 1, error))
        return false;
    const starter *s = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(STARTERS); i++)
        if (g_ascii_strcasecmp(language ? language : "c", STARTERS[i].option) == 0)
            s = &STARTERS[i];
    if (!s)
        return error_set(error, PORCH_ERROR_USAGE, "--lang is c, verilog or vhdl, not %s",
                         language);

    const char *folder = call->words[0];
    if (!*folder)
        return error_set(error, PORCH_ERROR_USAGE, "the project needs a name");
    const char *name = check_unused(folder, error) ? design_name(s, folder, error) : NULL;
    if (!name || !write_project(s, folder, name, error))
        return false;
    print_next_steps(folder);
    return true;
}

CLI_COMMAND(run_new, "new", "NAME", "Start a project in C, Verilog or VHDL", 15);
