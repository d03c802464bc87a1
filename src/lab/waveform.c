// Choosing the clocks of a waveform. The engine runs each block as ever; the interpreter then goes
// over a block that touches the window again, from the state before it, to see every signal.
#include "lab/waveform.h"

#include "lab/core.h"
#include "lab/history.h"
#include "lab/vcd.h"
#include "netlist/interpret.h"

struct waveform {
    lab_tracer tracer;
    lab *lab;
    vcd *vcd;
    waveform_window window;
    bool awaits_trigger;
    uint64_t clocks;
};

// A pattern that names an instance stands for all that is in it.
static bool matches(const char *pattern, const char *path)
{
    g_autofree char *lower = g_ascii_strdown(pattern, -1), *name = g_ascii_strdown(path, -1);
    g_autofree char *inside = g_strconcat(lower, ".*", NULL);
    return g_pattern_match_simple(lower, name) || g_pattern_match_simple(inside, name);
}

static GArray *choose_signals(const lab *l, const char *const *patterns, GError **error)
{
    g_autoptr(GArray) signals = inspect_signals(l);
    g_autofree bool *chosen = g_new0(bool, signals->len + 1);
    for (const char *const *pattern = patterns; pattern && *pattern; pattern++) {
        bool used = false;
        for (unsigned i = 0; i < signals->len; i++) {
            if (matches(*pattern, g_array_index(signals, inspect_signal, i).path))
                used = chosen[i] = true;
        }
        if (!used) {
            error_set(error, PORCH_ERROR_USAGE, "no signal matches \"%s\"", *pattern);
            return NULL;
        }
    }
    for (unsigned i = signals->len; patterns && i-- > 0;) {
        if (!chosen[i])
            g_array_remove_index(signals, i);
    }
    return g_steal_pointer(&signals);
}

static bool overlaps(waveform_range range, uint64_t first, uint64_t last)
{
    return !range.is_limited || (first <= range.last && last >= range.first);
}

// The line of the picture that a clock of the present block is on. Lines start with their first
// visible pixel and count on through the blanking, as a design's own counter does. Until the
// monitor has seen a frame, they are counted from time zero by hsync's edges.
static uint64_t line_at(const lab *l, uint32_t clock)
{
    const monitor *m = l->monitor;
    monitor_place beam;
    if (!monitor_beam(m, (monitor_view){0}, &beam)) {
        const pin_channel *hsync = device_pins((lab *)l, BIND_HSYNC, 0, NULL);
        uint64_t edges = m->state.hsync_edges;
        for (uint32_t i = 0; hsync && i < hsync->change_count; i++)
            edges += hsync->changes[i].clock <= clock && l->clock + hsync->changes[i].clock > 0;
        return edges / 2;
    }
    int64_t line_clocks = m->shown.line_clocks, frame_clocks = monitor_frame_clocks(m);
    int64_t at = beam.y * line_clocks + beam.x_clocks + clock;
    return (uint64_t)((at + frame_clocks) % MAX(frame_clocks, 1) / line_clocks);
}

static bool is_full(const waveform *w)
{
    return w->window.most_clocks && w->clocks == w->window.most_clocks;
}

// The first clock of the block at which the trigger holds or has held; past its end if none.
static uint32_t trigger_clock(const waveform *w)
{
    const pin_block *pins = w->lab->pins;
    const pin_channel *trigger = &pins->channels[pins->channel_count - 1];
    if (!w->awaits_trigger || pin_value_at(trigger, 0))
        return 0;
    for (uint32_t i = 0; i < trigger->change_count; i++) {
        if (trigger->changes[i].value)
            return trigger->changes[i].clock;
    }
    return pins->clocks;
}

static bool block_is_wanted(const waveform *w)
{
    const lab *l = w->lab;
    uint64_t frame = lab_frames(l) + 1;
    if (is_full(w) || !overlaps(w->window.frames, frame, frame))
        return false;
    if (!w->window.lines.is_limited)
        return true;
    uint64_t first = line_at(l, 0), last = line_at(l, l->pins->clocks - 1);
    return last <= first || overlaps(w->window.lines, first, last);
}

static bool trace(lab_tracer *tracer, lab *l, net_state *before, GError **error)
{
    waveform *w = (waveform *)tracer;
    if (!tracer->wants_state || !block_is_wanted(w)) {
        // A frame's last block does not show that it is the last, so be ready a frame ahead.
        uint64_t frame = lab_frames(l) + 1;
        tracer->wants_state = !is_full(w) && overlaps(w->window.frames, frame, frame + 1);
        return true;
    }
    uint32_t first = trigger_clock(w);
    if (first == l->pins->clocks)
        return true;
    w->awaits_trigger = false;
    for (uint32_t clock = 0; clock < l->pins->clocks && !is_full(w); clock++) {
        signals_evaluate_block(l, before, clock);
        uint64_t line = w->window.lines.is_limited ? line_at(l, clock) : 0;
        if (clock >= first && overlaps(w->window.lines, line, line)) {
            vcd_add(w->vcd, l->clock + clock, l->values);
            w->clocks++;
        }
        net_advance(l->wired, l->values, before);
    }
    return vcd_check(w->vcd, l->replaying ? NULL : error) || l->replaying;
}

waveform *waveform_start(lab *l, const char *path, const waveform_window *window, GError **error)
{
    if (!l->monitor && (window->lines.is_limited || window->frames.is_limited)) {
        error_set(error, PORCH_ERROR_USAGE, "this design has no video, so no frames or lines");
        return NULL;
    }
    g_autoptr(GArray) signals = choose_signals(l, window->patterns, error);
    vcd *file = signals ? vcd_new(path, l->design, signals, l->clock_hz, error) : NULL;
    if (!file)
        return NULL;
    waveform *w = g_new(waveform, 1);
    *w = (waveform){.tracer = {.wants_state = true, .trace = trace},
                    .lab = l,
                    .vcd = file,
                    .window = *window,
                    .awaits_trigger = l->options.trigger != NULL};
    l->tracer = &w->tracer;
    return w;
}

uint64_t waveform_clocks(const waveform *w)
{
    return w->clocks;
}

bool waveform_finish(waveform *w, GError **error)
{
    w->lab->tracer = NULL;
    return vcd_finish(w->vcd, error);
}

void waveform_free(waveform *w)
{
    w->lab->tracer = NULL;
    vcd_free(w->vcd);
    g_free(w);
}

bool waveform_save(lab *l, const char *path, const char *const *patterns, uint64_t first_clock,
                   uint64_t clocks, GError **error)
{
    uint64_t now = l->clock, first = MAX(first_clock, history_first_clock(l));
    uint64_t end = MIN(first_clock + clocks, history_last_clock(l));
    if (first >= end)
        return error_set(error, PORCH_ERROR_DESIGN, "the history does not reach those clocks");
    history_seek(l, first);
    g_autoptr(waveform) w = waveform_start(
        l, path, &(waveform_window){.patterns = patterns, .most_clocks = end - first}, error);
    if (w)
        history_replay(l, end);
    bool good = w && waveform_finish(w, error);
    history_seek(l, now);
    return good;
}
