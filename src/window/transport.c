// The design's time against the wall clock: playing, pausing, stepping and going back.
#include "lab/history.h"
#include "window/app.h"

#include <math.h>

enum {
    TURN_US = 25000,       // the longest that the window goes without drawing or reading events
    BATCH_US = 4000,       // roughly, between looks at the real clock
    NAP_US = 10000,        // the longest sleep
    MOST_DEBT_US = 100000, // time lost beyond this is not made up
    REPORT_US = 500000,
    LEAST_BATCH_CLOCKS = 256,
    REWIND_SPEED = 2,
    SCREEN_HZ = 60,
    LEAST_FRAME_HZ = 45,
};

static const struct {
    double factor;
    const char *name;
} SPEEDS[] = {{1e-4, "×0.0001"}, {1e-3, "×0.001"}, {0.01, "×0.01"}, {0.1, "×0.1"},
              {0.25, "×0.25"},   {0.5, "×0.5"},    {1, "×1"},       {2, "×2"},
              {4, "×4"},         {INFINITY, "max"}};
enum { REAL_TIME = 6, FASTEST_WITH_BEAM = 2 };

const char *transport_speed_name(const transport *t)
{
    return SPEEDS[REAL_TIME + t->speed].name;
}

bool transport_shows_beam(const transport *t)
{
    return t->paused || REAL_TIME + t->speed <= FASTEST_WITH_BEAM;
}

static void start_measuring(transport *t, const lab *l)
{
    t->since_us = g_get_monotonic_time();
    t->busy_us = 0;
    t->since_clock = lab_clock(l);
    t->since_frame = lab_frames(l);
    t->since_counts = lab_sim_counts(l);
}

static void measure(transport *t, const lab *l)
{
    int64_t elapsed_us = g_get_monotonic_time() - t->since_us;
    if (elapsed_us < REPORT_US)
        return;
    sim_counts counts = lab_sim_counts(l);
    uint64_t vector = counts.vector_clocks - t->since_counts.vector_clocks;
    uint64_t scalar = counts.scalar_clocks - t->since_counts.scalar_clocks;
    uint64_t interpreted = counts.interpreted_clocks - t->since_counts.interpreted_clocks;
    double design_us = (double)(lab_clock(l) - t->since_clock) / lab_clock_hz(l) * G_USEC_PER_SEC;
    t->report = (pace_report){
        .frames_a_second =
            (double)(lab_frames(l) - t->since_frame) * G_USEC_PER_SEC / (double)elapsed_us,
        .headroom = design_us / (double)MAX(t->busy_us, 1),
        .engine = interpreted > vector + scalar ? "interpreted"
                  : vector > scalar             ? "vectorised"
                                                : "scalar",
    };
    start_measuring(t, l);
}

void transport_restart(app *a)
{
    a->transport.stepping = false;
    a->transport.due_us = g_get_monotonic_time();
    start_measuring(&a->transport, a->lab);
    a->screen.is_current = false;
    app_redraw(a);
}

void transport_pause(app *a, bool paused)
{
    a->transport.paused = paused;
    if (paused)
        SDL_SetRelativeMouseMode(SDL_FALSE);
    transport_restart(a);
}

void transport_change_speed(app *a, int steps)
{
    transport *t = &a->transport;
    t->speed = CLAMP(t->speed + steps, -REAL_TIME, (int)G_N_ELEMENTS(SPEEDS) - 1 - REAL_TIME);
    transport_restart(a);
}

static void play_sound(app *a)
{
    int16_t samples[1024][2];
    bool audible = !a->transport.paused && a->transport.speed == 0;
    for (size_t count; (count = lab_take_sound(a->lab, samples, G_N_ELEMENTS(samples)));)
        if (audible)
            sound_add(a->sound, samples, count);
}

// Runs one batch of at most `clocks`, ending with the frame if that is sooner. False on failure.
static bool run_batch(app *a, uint64_t clocks)
{
    transport *t = &a->transport;
    uint64_t first_clock = lab_clock(a->lab), frames = lab_frames(a->lab);
    int64_t start_us = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    controls_apply(a->session->controls);
    inspector_forget_pixel(a->inspector);
    bool ok = player_run(a->session->player, MIN(clocks, MAX(t->batch_clocks, LEAST_BATCH_CLOCKS)),
                         &error);

    int64_t took_us = g_get_monotonic_time() - start_us;
    t->busy_us += took_us;
    t->batch_clocks = (lab_clock(a->lab) - first_clock) * BATCH_US / (uint64_t)MAX(took_us, 1);
    play_sound(a);
    if (lab_frames(a->lab) != frames)
        capture_frame(a);
    if (!ok) {
        app_report(a, "Stopped", error);
        a->failed = true;
        session_drop_script(a->session);
        transport_pause(a, true);
    }
    return ok;
}

// Runs to the end of a frame, or for as long as one would take, and on while real time is well
// ahead. The design then leads real time by a frame, which the sleep gives back.
static void play(app *a)
{
    transport *t = &a->transport;
    double factor = SPEEDS[REAL_TIME + t->speed].factor;
    double rate_hz = lab_clock_hz(a->lab) * MIN(factor, 1);
    bool by_frames = lab_has_video(a->lab) && factor >= 1;
    uint64_t slice_clocks = (uint64_t)ceil(rate_hz / (by_frames ? LEAST_FRAME_HZ : SCREEN_HZ));
    double clock_us = G_USEC_PER_SEC / (lab_clock_hz(a->lab) * factor);

    int64_t start_us = g_get_monotonic_time();
    int64_t base_us = MAX(t->due_us, start_us - MOST_DEBT_US);
    uint64_t first_clock = lab_clock(a->lab), slice_end = first_clock + slice_clocks;
    for (;;) {
        uint64_t frames = lab_frames(a->lab);
        if (!run_batch(a, slice_end - lab_clock(a->lab)))
            return;
        int64_t now_us = g_get_monotonic_time();
        t->due_us = base_us + llround((double)(lab_clock(a->lab) - first_clock) * clock_us);
        if (now_us - start_us > TURN_US)
            return;
        if (lab_clock(a->lab) < slice_end && lab_frames(a->lab) == frames)
            continue;
        if (!isinf(factor) && t->due_us > now_us - G_USEC_PER_SEC / SCREEN_HZ &&
            t->due_us - base_us > G_USEC_PER_SEC / SCREEN_HZ / 2)
            return;
        slice_end = lab_clock(a->lab) + slice_clocks;
    }
}

static void went_to_another_time(app *a)
{
    session_drop_script(a->session);
    controls_time_changed(a->session->controls);
    capture_frame(a);
    inspector_forget_pixel(a->inspector);
    transport_restart(a);
}

// To the end of an earlier frame if there are frames, else by `clocks`.
static void go_back(app *a, uint64_t frames, uint64_t clocks)
{
    uint64_t before = lab_clock(a->lab), frame = lab_frames(a->lab);
    if (frames && frame) {
        history_seek_frame(a->lab, frame - MIN(frames - 1, frame));
        if (lab_clock(a->lab) == before)
            history_seek_frame(a->lab, frame - 1);
    } else {
        history_seek(a->lab, before - MIN(clocks, before));
    }
    if (lab_clock(a->lab) == before)
        app_note(a, "The history goes back no further");
    else
        went_to_another_time(a);
}

static void rewind_on(app *a)
{
    int64_t now_us = g_get_monotonic_time();
    double back_s = (double)(now_us - a->transport.rewound_us) * REWIND_SPEED / G_USEC_PER_SEC;
    back_s = MIN(back_s, 1);
    a->transport.rewound_us = now_us;
    go_back(a, 1 + (uint64_t)ceil(back_s * SCREEN_HZ),
            (uint64_t)ceil(back_s * lab_clock_hz(a->lab)));
    a->transport.due_us = now_us + G_USEC_PER_SEC / SCREEN_HZ;
}

void transport_rewind(app *a, bool held)
{
    if (held == a->transport.rewinding)
        return;
    a->transport.rewinding = held;
    a->transport.rewound_us = g_get_monotonic_time() - G_USEC_PER_SEC / SCREEN_HZ;
    if (held)
        rewind_on(a);
    else
        transport_restart(a);
}

// One batch of the step that is under way.
static void step_on(app *a)
{
    transport *t = &a->transport;
    uint64_t frames = lab_frames(a->lab);
    t->stepping = run_batch(a, t->step_end_clock - lab_clock(a->lab)) &&
                  lab_clock(a->lab) < t->step_end_clock &&
                  !(t->step_ends_with_frame && lab_frames(a->lab) != frames);
    app_redraw(a);
}

// With no video, a frame stands for a sixtieth of a second and a line for a millisecond.
static uint64_t step_clocks(const lab *l, step_unit unit)
{
    if (unit == STEP_CLOCK)
        return 1;
    uint64_t measured = unit == STEP_FRAME ? lab_frame_clocks(l) : lab_line_clocks(l);
    return measured ? measured
                    : (uint64_t)ceil(lab_clock_hz(l) / (unit == STEP_FRAME ? SCREEN_HZ : 1000));
}

void transport_step(app *a, step_unit unit, bool backwards)
{
    transport *t = &a->transport;
    while (t->stepping)
        step_on(a);
    transport_pause(a, true);
    uint64_t now = lab_clock(a->lab), clocks = step_clocks(a->lab, unit);
    bool by_frames = unit == STEP_FRAME && lab_has_video(a->lab);
    if (backwards) {
        go_back(a, by_frames, clocks);
    } else if (now + clocks <= history_last_clock(a->lab)) {
        // Along what was played, which running would forget.
        uint64_t frames = lab_frames(a->lab);
        history_seek(a->lab, now + clocks);
        if (by_frames && lab_frames(a->lab) > frames)
            history_seek_frame(a->lab, frames + 1);
        went_to_another_time(a);
    } else {
        t->stepping = true;
        t->step_ends_with_frame = by_frames;
        t->step_end_clock = now + (by_frames ? 2 * clocks : clocks); // the frame may never end
    }
}

void transport_advance(app *a)
{
    transport *t = &a->transport;
    int64_t now_us = g_get_monotonic_time();
    int64_t early_us = t->paused && !t->rewinding ? NAP_US : t->due_us - now_us;
    if (t->stepping) {
        while (t->stepping && g_get_monotonic_time() - now_us < TURN_US)
            step_on(a);
    } else if (early_us > 0) {
        g_usleep((gulong)MIN(early_us, NAP_US));
    } else if (t->rewinding) {
        rewind_on(a);
    } else {
        play(a);
        measure(t, a->lab);
        a->drawings_wanted = 1;
    }
}
