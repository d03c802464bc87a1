// The timing diagram: a line and a frame, not to scale, with what was measured under each part.
#include "board/monitor_findings.h"

#include <math.h>

enum { PARTS = 4, PART_COLUMNS = 13, SYNC_PART = 2 };

// Visible, front porch, pulse and back porch.
typedef struct {
    double parts[PARTS];
    bool positive;
} axis_figures;

static void append_wave(GString *out, const char *name, int part, bool positive)
{
    g_string_append_printf(out, "  %-10s", name);
    for (int column = 0; column < PARTS * PART_COLUMNS; column++)
        g_string_append(out, (column / PART_COLUMNS == part) == positive ? "▔" : "▁");
    g_string_append_c(out, '\n');
}

static void append_figures(GString *out, const char *name, const axis_figures *figures,
                           const axis_figures *expected)
{
    g_string_append_printf(out, "  %-10s", name);
    double total = 0;
    for (int i = 0; i < PARTS; i++) {
        bool differs = lround(figures->parts[i]) != lround(expected->parts[i]);
        g_autofree char *cell = g_strdup_printf("%.0f%s", figures->parts[i], differs ? " *" : "");
        g_string_append_printf(out, "%-*s", PART_COLUMNS, cell);
        total += figures->parts[i];
    }
    g_string_append_printf(out, " %.0f\n", total);
}

static void append_axis(GString *out, const char *unit, const char *sync,
                        const axis_figures *measured, const video_axis *axis, double scale)
{
    g_string_append_printf(out, "\n%-12s%-*s%-*s%-*s%-*s total\n", unit, PART_COLUMNS, "visible",
                           PART_COLUMNS, "front porch", PART_COLUMNS, "pulse", PART_COLUMNS,
                           "back porch");
    append_wave(out, "colour", 0, true);
    append_wave(out, sync, SYNC_PART, measured->positive);
    axis_figures expected = *measured;
    if (axis)
        expected = (axis_figures){.parts = {axis->visible * scale, axis->front_porch * scale,
                                            axis->sync * scale, axis->back_porch * scale}};
    append_figures(out, "measured", measured, &expected);
    if (axis)
        append_figures(out, "expected", &expected, &expected);
}

// The visible part is the window, and whatever is lit beyond it.
static axis_figures figures_of(double from, double to, double pulse, double total, bool positive)
{
    return (axis_figures){{to - from, -to, pulse, total - pulse + from}, positive};
}

char *monitor_diagram(const monitor *m)
{
    if (!monitor_is_locked(m))
        return NULL;
    const monitor_state *s = &m->state;
    const video_timing *t = &s->timing;
    const video_mode *mode = s->match.is_near ? s->match.mode : NULL;
    monitor_window w = monitor_visible_window(m);
    raster_box box = {w.left, w.left + (int)lround(w.width * w.pixel_clocks), w.top,
                      w.top + w.height};
    if (!raster_box_is_empty(s->lit))
        box = (raster_box){MIN(box.left, s->lit.left), MAX(box.right, s->lit.right),
                           MIN(box.top, s->lit.top), MAX(box.bottom, s->lit.bottom)};
    // Colour during a pulse leaves no porch, rather than a negative one.
    double pulse_lines = round((double)t->vsync_clocks / t->line_clocks);
    double lines = round((double)monitor_frame_clocks(m) / t->line_clocks);
    axis_figures h = figures_of(MAX(box.left, t->hsync_clocks - t->line_clocks), box.right,
                                t->hsync_clocks, t->line_clocks, t->hsync_positive);
    axis_figures v = figures_of(MAX(box.top, pulse_lines - lines), box.bottom, pulse_lines, lines,
                                t->vsync_positive);

    GString *out = g_string_new(NULL);
    append_axis(out, "in clocks", "hsync", &h, mode ? &mode->h : NULL, w.pixel_clocks);
    append_axis(out, "in lines", "vsync", &v, mode ? &mode->v : NULL, 1);
    return g_string_free(out, FALSE);
}
