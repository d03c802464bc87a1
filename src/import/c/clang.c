#include "base/files.h"
#include "base/scratch.h"
#include "base/tool.h"
#include "import/c/ast.h"
#include "import/c/c.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_JSON_MIB = 256, CLANG_MEMORY_MIB = 4096, CLANG_TIMEOUT_S = 60 };

void c_add_project_flags(GStrvBuilder *argv, const project *p)
{
    for (unsigned i = 0; p->defines && i < p->defines->len; i++)
        g_strv_builder_add_many(argv, "-D", p->defines->pdata[i], NULL);
    for (unsigned i = 0; p->includes && i < p->includes->len; i++)
        g_strv_builder_add_many(argv, "-I", p->includes->pdata[i], NULL);
}

static GStrv command_line(const project *p, const char *header_list)
{
    g_autofree char *library = files_shared("include");
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, "clang", "-fsyntax-only", "-fwrapv", "-D__PORCH__", "-w",
                            "-fno-show-column", "-fno-color-diagnostics", "-ferror-limit=5",
                            "-fno-crash-diagnostics", "-Xclang", "-ast-dump=json", "-Xclang",
                            "-sys-header-deps", "-Xclang", "-header-include-file", "-Xclang",
                            header_list, NULL);
    c_add_project_flags(argv, p);
    g_strv_builder_add_many(argv, "-I", library, "-x", "c", p->sources->pdata[0], NULL);
    return g_strv_builder_end(argv);
}

// clang's own messages, starting with the first that has a file and line.
static bool report_errors(const char *source, const char *messages, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(messages, -1);
    g_auto(GStrv) unwritten = g_regex_split_simple(
        "(?m)^(?:LLVM ERROR|fatal error: error in backend): IO failure on output stream: (.*)",
        valid, 0, 0);
    if (g_strv_length(unwritten) > 1)
        return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", g_get_tmp_dir(), unwritten[1]);
    g_autoptr(GRegex) noise = g_regex_new(
        "^(In file included from .*|\\d+ errors? generated\\.)\n|(?<=\\d: )(fatal )?error: ",
        G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text = g_strchomp(g_regex_replace_literal(noise, valid, -1, 0, "", 0, NULL));
    if (g_regex_match_simple("^.+:\\d+: ", text, 0, 0))
        return error_set(error, PORCH_ERROR_DESIGN, "%s", text);
    return error_at(error, (source_pos){.file = source}, "clang cannot read this: %s", text);
}

static void add_sources(c_unit *unit, const char *source, const char *header_list)
{
    g_ptr_array_add(unit->sources, (char *)g_intern_string(source));
    g_autofree char *text = NULL;
    if (!g_file_get_contents(header_list, &text, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_autofree char *path = g_strcompress(*line);
        g_ptr_array_add(unit->sources, (char *)g_intern_string(path));
    }
}

static bool is_too_large(const char *json_path)
{
    GStatBuf status;
    return g_stat(json_path, &status) == 0 && status.st_size >= (goffset)MAX_JSON_MIB << 20;
}

c_unit *c_unit_load(const project *p, GError **error)
{
    const char *source = p->sources->pdata[0];
    g_autoptr(scratch) folder = scratch_new(error);
    if (!folder)
        return NULL;
    g_autofree char *json_path = scratch_path(folder, "tree.json");
    g_autofree char *header_list = scratch_path(folder, "headers.txt");
    g_auto(GStrv) argv = command_line(p, header_list);
    tool_call call = {.argv = (const char *const *)argv,
                      // Or a full disk makes it leave files behind, for a stack trace.
                      .environment = (const char *[]){"LLVM_DISABLE_SYMBOLIZATION=1", NULL},
                      .output_path = json_path,
                      .output_mib = MAX_JSON_MIB,
                      .timeout_s = CLANG_TIMEOUT_S,
                      .memory_mib = CLANG_MEMORY_MIB};
    g_auto(tool_result) result = {0};
    if (!tool_run(&call, &result, error))
        return NULL;
    if (is_too_large(json_path)) {
        error_at(error, (source_pos){.file = source},
                 "its syntax tree is over the limit of %d MiB; keep big tables in files, with "
                 "PORCH_ROM",
                 MAX_JSON_MIB);
        return NULL;
    }
    if (result.status != 0) {
        report_errors(source, result.err, error);
        return NULL;
    }

    g_autoptr(GMappedFile) json = g_mapped_file_new(json_path, FALSE, error);
    c_unit *unit = json ? c_unit_parse(g_mapped_file_get_contents(json),
                                       g_mapped_file_get_length(json), source, error)
                        : NULL;
    if (!unit)
        return NULL;
    add_sources(unit, source, header_list);
    g_autofree char *library = files_shared("include/porch");
    unit->library = g_intern_string(library);
    return unit;
}
