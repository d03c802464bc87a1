// The state of the one window, which the files of this folder share. Each part of the window draws
// itself from this state and, in the same pass, answers the clicks that fall on it.
#pragma once

#include "lab/movie.h"
#include "window/canvas.h"
#include "window/inspector.h"
#include "window/pads.h"
#include "window/reloader.h"
#include "window/sound.h"

// Measured over the last half second of play.
typedef struct {
    double frames_a_second;
    double headroom;    // how many times faster than real time the design could run
    const char *engine; // how most clocks were computed; NULL before the first measurement
} pace_report;

typedef struct {
    int speed; // in steps from real time, which is 0
    bool paused, rewinding;
    int64_t due_us;        // when real time reaches the design's present
    int64_t rewound_us;    // when the last step back was taken
    uint64_t batch_clocks; // run between two looks at the real clock

    bool stepping, step_ends_with_frame; // a slow design takes many turns over one step
    uint64_t step_end_clock;

    int64_t since_us, busy_us;
    uint64_t since_clock, since_frame;
    sim_counts since_counts;
    pace_report report;
} transport;

typedef struct {
    bool whole_raster;
    picture picture;
    SDL_Texture *texture; // NULL while there is no picture
    lab_view view;
    uint64_t version; // of the picture in `view`
    bool is_current;
    bool resized; // since the window last made room for the picture
} screen;

typedef enum { PANEL_CLOSED, PANEL_SIGNALS, PANEL_FINDINGS, PANEL_CONSOLE } panel_tab;

typedef struct {
    const window_options *options;
    SDL_Window *window;
    canvas *canvas;
    sound *sound; // NULL until a design has any
    pads pads;
    reloader *reloader;
    session *session;
    lab *lab; // the session's

    transport transport;
    screen screen;
    inspector *inspector;
    panel_tab panel;
    bool typing; // keys go to the panel's filter or console
    int panel_scroll, board_scroll;
    GArray *findings;
    bool showed_findings, showing_help, recording;
    movie *clip;     // NULL unless one is being taken
    char *clip_path; // until it is encoded

    char *problem; // shown over the picture until it is cured or clicked away
    const char *problem_heading;
    char *note; // shown in the status line for a while
    int64_t note_until_us;
    const char *hint, *hint_key; // about what the pointer is over
    bool shift, pointer_rewinds;
    unsigned drawings_wanted;
    bool quit, failed;
} app;

// app.c

// Takes the session, in place of any before.
void app_set_session(app *a, session *s);
void app_note(app *a, const char *format, ...) G_GNUC_PRINTF(2, 3);
void app_report(app *a, const char *heading, const GError *error); // also on standard error
void app_show_panel(app *a, panel_tab tab);
void app_redraw(app *a);

// layout.c

// These only ever grow the window: to the largest scale that the desktop holds, or to the first.
void layout_fit_window(app *a);
void layout_make_room(app *a);
void layout_draw(app *a);

// transport.c

// Runs the design as far as real time asks, for a moment at most, or else sleeps for one.
void transport_advance(app *a);
void transport_restart(app *a); // after any jump in time
void transport_pause(app *a, bool paused);
void transport_change_speed(app *a, int steps);
void transport_rewind(app *a, bool held);
typedef enum { STEP_FRAME, STEP_LINE, STEP_CLOCK } step_unit;
void transport_step(app *a, step_unit unit, bool backwards);
const char *transport_speed_name(const transport *t);
bool transport_shows_beam(const transport *t);

// screen.c

int screen_draw(app *a, SDL_Rect box); // returns the width that it took
SDL_Point screen_size(app *a);         // of the picture, or the likeliest while there is none
void screen_clear(screen *s);

// actions.c

// True if the key is one of the window's own.
bool actions_key(app *a, SDL_Keysym key, bool down, bool repeat);
void actions_draw_toolbar(app *a, SDL_Rect box);
void actions_draw_help(app *a, SDL_Rect box);

// status.c

void status_draw(app *a, SDL_Rect box);
void status_draw_problem(app *a, SDL_Rect box);
void status_update_title(app *a);

// panel.c

void panel_draw(app *a, SDL_Rect box);
void panel_type(app *a, const char *text); // with "\b" for Backspace and "\r" for Enter

// capture.c

void capture_screenshot(app *a);
void capture_waveform(app *a);
void capture_toggle_clip(app *a);
void capture_frame(app *a); // at the end of each frame
void capture_wait(app *a);  // until an ended clip is encoded
