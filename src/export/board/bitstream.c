#include "export/board/bitstream.h"

#include "base/scratch.h"
#include "base/tool.h"
#include "export/board/timing.h"
#include "project/text.h"

#include <string.h>

// Another placement can gain a few per cent, so a near miss is worth more tries.
#define NEAR_MISS 0.88
enum { MAX_SEEDS = 6, TIMEOUT_S = 1800 };

typedef struct {
    const board_project *bp;
    const scratch *work;
    bitstream_progress progress;
    void *data;
} builder;

// The tools name the copies, and the user wants their own files.
static char *to_user_paths(const board_project *bp, const char *message)
{
    char *text = g_strdup(message);
    for (unsigned i = 0; i < bp->files->len; i++) {
        const board_project_file *file = &g_array_index(bp->files, board_project_file, i);
        if (file->original && g_str_has_prefix(message, file->name) &&
            message[strlen(file->name)] == ':') {
            g_free(text);
            text = g_strconcat(file->original, message + strlen(file->name), NULL);
        }
    }
    return text;
}

static bool explain_failure(const builder *b, const char *tool, const tool_result *result,
                            GError **error)
{
    g_autofree char *log = g_strconcat(result->out, "\n", result->err, NULL);
    g_auto(GStrv) full = text_match("(\\w+):\\s+(\\d+)/\\s*(\\d+)\\s+(?!100%)\\d{3,}%", log);
    if (full)
        return error_set(error, PORCH_ERROR_DESIGN,
                         "%s does not fit the %s: it needs %s %s, and there are %s", b->bp->name,
                         b->bp->board->title, full[2],
                         g_str_equal(full[1], "ICESTORM_LC")    ? "logic cells"
                         : g_str_equal(full[1], "ICESTORM_RAM") ? "block RAMs"
                                                                : full[1],
                         full[3]);
    g_auto(GStrv) line = text_match("(?m-i)^(\\S*:\\d+: )?ERROR: (.*)", log);
    if (!line)
        return error_set(error, PORCH_ERROR_TOOL, "%s ended with status %d: %s", tool,
                         result->status, g_strstrip(result->err));
    g_autofree char *place = to_user_paths(b->bp, line[1]);
    return error_set(error, PORCH_ERROR_DESIGN, "%s%s: %s", place, tool, line[2]);
}

static void on_placer_line(const char *line, void *data)
{
    const builder *b = data;
    if (g_str_has_prefix(line, "Info: Routing.."))
        b->progress("routing (nextpnr)", b->data);
}

static bool run(builder *b, const char *const *argv, GError **error)
{
    tool_call call = {argv,      b->work->folder,          .confined = true, .timeout_s = TIMEOUT_S,
                      .data = b, .on_line = on_placer_line};
    g_auto(tool_result) result = {0};
    return tool_run(&call, &result, error) &&
           (result.status == 0 || explain_failure(b, argv[0], &result, error));
}

static bool place_and_route(builder *b, unsigned seed, GError **error)
{
    g_auto(GStrv) part = g_strsplit(b->bp->board->part, "-", 2);
    const char *argv[] = {"nextpnr-ice40",
                          text_intern_printf("--%s", part[0]),
                          "--package",
                          part[1],
                          "--freq",
                          text_intern_printf("%g", b->bp->clock_hz / 1e6),
                          "--seed",
                          text_intern_printf("%u", seed),
                          "--pcf",
                          text_intern_printf("./%s", (char *)b->bp->constraints->pdata[0]),
                          "--json",
                          text_intern_printf("%s.json", b->bp->name),
                          "--asc",
                          "design.asc",
                          "--report",
                          "timing.report",
                          "--write",
                          "design.routed",
                          "--timing-allow-fail",
                          NULL};
    b->progress(seed > 1 ? text_intern_printf("placing again, with seed %u (nextpnr)", seed)
                         : "placing (nextpnr)",
                b->data);
    return run(b, argv, error);
}

static bool close_timing(builder *b, const netlist *design, bitstream_report *report,
                         GError **error)
{
    for (unsigned seed = 1;; seed++) {
        g_autoptr(timing) t =
            place_and_route(b, seed, error) ? timing_read(b->work->folder, report, error) : NULL;
        if (!t)
            return false;
        report->seed = seed;
        if (report->fmax_mhz >= report->needed_mhz)
            return true;
        if (seed == MAX_SEEDS || report->fmax_mhz < report->needed_mhz * NEAR_MISS) {
            g_autofree char *path = timing_describe_path(t, b->bp->name, design);
            return error_set(error, PORCH_ERROR_DESIGN,
                             "%s misses timing on the %s: it runs at up to %.2f MHz and needs %.2f "
                             "MHz. The slowest path:\n%s"
                             "Put a register partway along it, or simplify its logic.",
                             b->bp->name, b->bp->board->title, report->fmax_mhz, report->needed_mhz,
                             path);
        }
    }
}

GBytes *bitstream_build(const board_project *bp, const netlist *design, bitstream_report *report,
                        bitstream_progress progress, void *data, GError **error)
{
    static const char *const TOOLS[] = {"yosys", "nextpnr-ice40", "icepack"};
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
        g_autofree char *found = tool_find(TOOLS[i], error);
        if (!found)
            return NULL;
    }
    g_autoptr(scratch) work = scratch_new(error);
    if (!work || !board_project_write(bp, work->folder, error))
        return NULL;
    builder b = {bp, work, progress, data};
    progress("synthesising (Yosys)", data);
    if (!run(&b, (const char *[]){"yosys", "-q", "-s", "synthesis.ys", NULL}, error) ||
        !close_timing(&b, design, report, error))
        return NULL;
    progress("packing (IceStorm)", data);
    g_autofree char *path = scratch_path(work, "design.bin");
    char *bytes = NULL;
    gsize size = 0;
    if (!run(&b, (const char *[]){"icepack", "design.asc", "design.bin", NULL}, error) ||
        !g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    return g_bytes_new_take(bytes, size);
}

bool bitstream_is_file(const char *path)
{
    static const char PREAMBLE[] = "\x7E\xAA\x99\x7E";
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    size_t size = file ? MIN(g_mapped_file_get_length(file), 256) : 0;
    return size && memmem(g_mapped_file_get_contents(file), size, PREAMBLE, 4);
}

bool bitstream_flash(const board_file *board, const char *path, bitstream_progress progress,
                     void *data, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const char *argv[] = {"openFPGALoader", "-b", board->flash, whole, NULL};
    tool_call call = {argv, .timeout_s = TIMEOUT_S, .on_line = progress, .data = data};
    g_auto(tool_result) result = {0};
    return tool_run(&call, &result, error) &&
           (result.status == 0 ||
            error_set(error, PORCH_ERROR_TOOL,
                      "openFPGALoader could not load the %s; is it plugged in?", board->title));
}
