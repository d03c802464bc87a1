// Compiling a co-design's software with the driver's virtual back end.
#include "lab/software.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/scratch.h"
#include "base/tool.h"
#include "import/c/c.h"

enum { TIMEOUT_S = 120, MEMORY_MIB = 4096, OUTPUT_MIB = 256 };

// Returns what clang printed.
static char *run_clang(const project *p, const scratch *place, const char *const *last_flags,
                       GError **error)
{
    g_autofree char *driver = files_shared("driver");
    g_autofree char *back_end = files_shared("driver/virtual.c");
    g_autofree char *highscore = files_shared("driver/highscore.c");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "clang", "-O1", "-I", driver, back_end, highscore, NULL);
    c_add_project_flags(builder, p);
    for (unsigned i = 0; i < p->software->len; i++)
        g_strv_builder_add(builder, p->software->pdata[i]);
    g_strv_builder_addv(builder, (const char **)last_flags);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    tool_call call = {.argv = (const char *const *)argv,
                      .folder = place->folder,
                      .confined = true,
                      .timeout_s = TIMEOUT_S,
                      .memory_mib = MEMORY_MIB,
                      .output_mib = OUTPUT_MIB};
    g_auto(tool_result) result = {0};
    if (!tool_run(&call, &result, error))
        return NULL;
    if (result.status == 0)
        return g_steal_pointer(&result.out);
    error_set(error, PORCH_ERROR_DESIGN, "%s", g_strchomp(result.err));
    return NULL;
}

GBytes *software_build(const project *p, GError **error)
{
    g_autofree char *compiler = tool_identity("clang", error);
    g_autoptr(scratch) place = compiler ? scratch_new(error) : NULL;
    // The preprocessor's output stands for the sources, their headers and the flags.
    g_autofree char *text = place ? run_clang(p, place, (const char *[]){"-E", NULL}, error) : NULL;
    if (!text)
        return NULL;
    g_autoptr(cache_key) key = cache_key_new("software");
    cache_key_add_text(key, compiler);
    cache_key_add_text(key, text);
    GBytes *program = cache_load(key);
    if (program)
        return program;

    g_autofree char *path = scratch_path(place, "program");
    g_autofree char *said = run_clang(p, place, (const char *[]){"-o", path, "-lm", NULL}, error);
    char *content = NULL;
    size_t size = 0;
    if (!said || !g_file_get_contents(path, &content, &size, error))
        return NULL;
    program = g_bytes_new_take(content, size);
    cache_store(key, program);
    return program;
}
