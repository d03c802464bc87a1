#include "lab/batch.h"

#include "lab/core.h"

#include <cjson/cJSON.h>
#include <stdio.h>

enum { BAR_COLUMNS = 30, FIRST_DRAW_US = 500000, REDRAW_US = 100000 };

typedef struct {
    int64_t start_us, next_draw_us;
    bool drawn;
} progress_bar;

static void draw_progress(progress_bar *bar, const lab *l, double done)
{
    int64_t now_us = g_get_monotonic_time();
    if (now_us < bar->next_draw_us)
        return;
    bar->next_draw_us = now_us + REDRAW_US;
    bar->drawn = true;
    g_autoptr(GString) line = g_string_new("\r");
    for (int column = 0; column < BAR_COLUMNS; column++)
        g_string_append(line, column < done * BAR_COLUMNS ? "█" : "░");
    double elapsed_s = (double)(now_us - bar->start_us) / G_USEC_PER_SEC;
    g_string_append_printf(line, " %3.0f %%  frame %" G_GUINT64_FORMAT "  %.3gx real time",
                           100 * done, lab_frames(l), (double)l->clock / l->clock_hz / elapsed_s);
    if (done > 0)
        g_string_append_printf(line, "  %.0f s left", elapsed_s * (1 - done) / done);
    fprintf(stderr, "%s\033[K", line->str);
}

static bool run_slice(lab *l, player *p, const batch_plan *plan, uint64_t *script_end_clock,
                      GError **error)
{
    uint64_t clocks = (uint64_t)MAX(l->clock_hz / 10, 1);
    if (player_done(p)) {
        uint64_t patience = lab_frame_patience(l, *script_end_clock, (source_pos){0}, error);
        if (patience == 0 || !lab_run(l, MIN(clocks, patience), error))
            return false;
    } else {
        if (!player_run(p, clocks, error))
            return false;
        *script_end_clock = l->clock;
    }
    return !plan->after_slice || plan->after_slice(l, plan->data, error);
}

bool batch_run(lab *l, player *p, const batch_plan *plan, GError **error)
{
    int64_t now_us = g_get_monotonic_time();
    progress_bar bar = {.start_us = now_us, .next_draw_us = now_us + FIRST_DRAW_US};
    uint64_t script_end_clock = 0;
    bool good = true;
    while (good && (plan->frames ? lab_frames(l) < plan->frames : !player_done(p))) {
        good = run_slice(l, p, plan, &script_end_clock, error);
        if (plan->show_progress)
            draw_progress(&bar, l,
                          plan->frames ? (double)lab_frames(l) / (double)plan->frames
                                       : player_progress(p));
    }
    if (bar.drawn)
        fputs("\r\033[K", stderr);
    if (good && !player_done(p))
        fputs("note: --frames ended the run before the script's end\n", stderr);
    return good;
}

// cJSON's own numbers are doubles, which it would print with an exponent.
static void add_count(cJSON *object, const char *name, uint64_t count)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, count);
    cJSON_AddRawToObject(object, name, text);
}

static void add_text(cJSON *object, const char *name, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    cJSON_AddItemToObject(object, name, valid ? cJSON_CreateString(valid) : cJSON_CreateNull());
}

char *batch_json(const lab *l, const GArray *findings)
{
    cJSON *root = cJSON_CreateObject();
    add_count(root, "frames", lab_frames(l));
    add_count(root, "cycles", lab_cycles(l));
    add_text(root, "mode", lab_mode_name(l));
    cJSON *list = cJSON_AddArrayToObject(root, "findings");
    for (unsigned i = 0; i < findings->len; i++) {
        const finding *f = &g_array_index(findings, finding, i);
        cJSON *item = cJSON_CreateObject();
        add_text(item, "id", f->id);
        add_text(item, "level", finding_level_name(f->level));
        add_text(item, "message", f->message);
        if (f->pos.file) {
            add_text(item, "file", f->pos.file);
            add_count(item, "line", f->pos.line);
        }
        cJSON_AddItemToArray(list, item);
    }
    char *printed = cJSON_PrintUnformatted(root), *text = g_strdup(printed);
    cJSON_free(printed);
    cJSON_Delete(root);
    return text;
}

char *batch_summary(const lab *l)
{
    const char *mode = lab_mode_name(l);
    return g_strdup_printf("%s: %s, %" G_GUINT64_FORMAT " frame%s, %" G_GUINT64_FORMAT
                           " cycles of %.6g MHz",
                           l->project->name,
                           mode         ? mode
                           : l->monitor ? "no standard mode"
                                        : "no video",
                           lab_frames(l), lab_frames(l) == 1 ? "" : "s", lab_cycles(l),
                           l->clock_hz * l->design->clock_divide / l->design->clock_multiply / 1e6);
}

void batch_print_findings(const lab *l, const GArray *findings, bool with_no_sync)
{
    for (unsigned i = !with_no_sync && l->gave_up_on_frame; i < findings->len; i++) {
        g_autofree char *text =
            finding_describe(&g_array_index(findings, finding, i), l->project->name);
        fprintf(stderr, "%s\n", text);
    }
}

bool batch_read_count(const char *option, const char *text, uint64_t *count, GError **error)
{
    return !text || g_ascii_string_to_unsigned(text, 10, 1, INT64_MAX, count, NULL) ||
           error_set(error, PORCH_ERROR_USAGE, "%s takes a whole number from 1, not \"%s\"", option,
                     text);
}
