// What the window's own keys do, and the toolbar and help that show them.
#include "window/app.h"

typedef enum {
    DO_PAUSE,
    DO_REWIND,
    DO_SLOWER,
    DO_FASTER,
    DO_FRAME,
    DO_LINE,
    DO_CLOCK,
    DO_RESTART,
    DO_FULL_SCREEN,
    DO_SIGNALS,
    DO_FINDINGS,
    DO_RASTER,
    DO_CONSOLE,
    DO_SCREENSHOT,
    DO_CLIP,
    DO_WAVEFORM,
    DO_HELP,
    DO_QUIT,
    DO_COUNT,
} action;

static const struct {
    SDL_Keycode key;
    bool with_ctrl, repeats;
    const char *key_name, *description;
} ACTIONS[DO_COUNT] = {
    [DO_PAUSE] = {SDLK_F5, false, false, "F5", "Pause or play"},
    [DO_REWIND] = {SDLK_F6, false, false, "F6", "Rewind while held"},
    [DO_SLOWER] = {SDLK_F7, false, false, "F7", "Slower, until the beam shows"},
    [DO_FASTER] = {SDLK_F8, false, false, "F8", "Faster"},
    [DO_FRAME] = {SDLK_F9, false, true, "F9", "Step a frame; with Shift, back"},
    [DO_LINE] = {SDLK_F10, false, true, "F10", "Step a line; with Shift, back"},
    [DO_CLOCK] = {SDLK_F11, false, true, "F11", "Step a clock; with Shift, back"},
    [DO_RESTART] = {SDLK_r, true, false, "Ctrl+R", "Reload and start again"},
    [DO_SIGNALS] = {SDLK_F2, false, false, "F2", "Show the design's signals"},
    [DO_FINDINGS] = {SDLK_F3, false, false, "F3", "Show what a monitor trips over"},
    [DO_RASTER] = {SDLK_F4, false, false, "F4", "Show the porches and syncs"},
    [DO_CONSOLE] = {SDLK_u, true, false, "Ctrl+U", "Type on the UART console"},
    [DO_SCREENSHOT] = {SDLK_F12, false, false, "F12", "Save the picture as a PNG"},
    [DO_CLIP] = {SDLK_g, true, false, "Ctrl+G", "Start or end a GIF clip"},
    [DO_WAVEFORM] = {SDLK_d, true, false, "Ctrl+D", "Save a VCD round the pixel"},
    [DO_FULL_SCREEN] = {SDLK_f, true, false, "Ctrl+F", "Full screen"},
    [DO_HELP] = {SDLK_F1, false, false, "F1", "Show the keys"},
    [DO_QUIT] = {SDLK_q, true, false, "Ctrl+Q", "Quit"},
};

static void toggle_panel(app *a, panel_tab tab)
{
    if (tab == PANEL_CONSOLE && !lab_has_step(a->lab, "uart")) {
        app_note(a, "The design has no UART");
        return;
    }
    bool closing = a->panel == tab && (tab != PANEL_CONSOLE || a->typing);
    app_show_panel(a, closing ? PANEL_CLOSED : tab);
    a->typing = a->panel == PANEL_CONSOLE;
}

static void act(app *a, action what)
{
    switch (what) {
    case DO_PAUSE:
        transport_pause(a, !a->transport.paused);
        break;
    case DO_REWIND:
        transport_rewind(a, true);
        break;
    case DO_SLOWER:
    case DO_FASTER:
        transport_change_speed(a, what == DO_FASTER ? 1 : -1);
        break;
    case DO_FRAME:
    case DO_LINE:
    case DO_CLOCK:
        transport_step(a, STEP_FRAME + (what - DO_FRAME), a->shift);
        break;
    case DO_RESTART:
        reloader_request(a->reloader);
        break;
    case DO_SIGNALS:
        toggle_panel(a, PANEL_SIGNALS);
        break;
    case DO_FINDINGS:
        toggle_panel(a, PANEL_FINDINGS);
        break;
    case DO_CONSOLE:
        toggle_panel(a, PANEL_CONSOLE);
        break;
    case DO_RASTER:
        a->screen.whole_raster = !a->screen.whole_raster;
        break;
    case DO_SCREENSHOT:
        capture_screenshot(a);
        break;
    case DO_CLIP:
        capture_toggle_clip(a);
        break;
    case DO_WAVEFORM:
        capture_waveform(a);
        break;
    case DO_FULL_SCREEN:
        SDL_SetWindowFullscreen(a->window,
                                ~SDL_GetWindowFlags(a->window) & SDL_WINDOW_FULLSCREEN_DESKTOP);
        break;
    case DO_HELP:
        a->showing_help = !a->showing_help;
        break;
    default:
        a->quit = true;
    }
}

bool actions_key(app *a, SDL_Keysym key, bool down, bool repeat)
{
    if (key.sym == ACTIONS[DO_REWIND].key && !down)
        transport_rewind(a, false);
    for (action i = 0; i < DO_COUNT && down; i++) {
        if (ACTIONS[i].key != key.sym || (ACTIONS[i].with_ctrl && !(key.mod & KMOD_CTRL)))
            continue;
        if (!repeat || (ACTIONS[i].repeats && !a->transport.stepping))
            act(a, i);
        return true;
    }
    return false;
}

// The toolbar

typedef struct {
    app *app;
    SDL_Rect room;
    SDL_Rect (*cut)(SDL_Rect *, int);
} toolbar;

// `ink` of 0 is the usual one.
static void add_button(toolbar *bar, action what, const char *text, bool on, uint32_t ink)
{
    app *a = bar->app;
    canvas *c = a->canvas;
    SDL_Rect box =
        box_inset(bar->cut(&bar->room, MAX(canvas_text_width(c, FONT_TEXT, text) + 18, 34)), 1, 0);
    bool hovered = canvas_hovered(c, box);
    if (on || hovered)
        canvas_round(c, box, 5, on ? INK_ACCENT : INK_RAISED);
    canvas_text(c, box, (pen){FONT_TEXT, on ? INK_DESK : ink ? ink : INK_TEXT, ALIGN_CENTRE}, text);
    if (hovered) {
        a->hint = ACTIONS[what].description;
        a->hint_key = ACTIONS[what].key_name;
    }
    if (canvas_clicked(c, box)) {
        a->pointer_rewinds = what == DO_REWIND;
        act(a, what);
    }
}

static void add_findings_button(toolbar *bar)
{
    const GArray *findings = bar->app->findings;
    uint32_t ink = findings->len ? INK_WARNING : 0;
    for (unsigned i = 0; i < findings->len; i++)
        if (g_array_index(findings, finding, i).level == FINDING_ERROR)
            ink = INK_ERROR;
    g_autofree char *counted =
        g_strdup_printf("⚠ %u finding%s", findings->len, findings->len > 1 ? "s" : "");
    add_button(bar, DO_FINDINGS, findings->len ? counted : "Findings",
               bar->app->panel == PANEL_FINDINGS, ink);
}

void actions_draw_toolbar(app *a, SDL_Rect box)
{
    canvas *c = a->canvas;
    const transport *t = &a->transport;
    if (a->pointer_rewinds && !canvas_pointer(c)->down) {
        a->pointer_rewinds = false;
        transport_rewind(a, false);
    }
    canvas_fill(c, box, INK_BAR);
    toolbar bar = {a, box_inset(box, 8, 5), box_cut_left};
    add_button(&bar, DO_REWIND, "◀◀", t->rewinding, 0);
    add_button(&bar, DO_PAUSE, t->paused ? "▶" : "❚❚", t->paused, 0);
    add_button(&bar, DO_SLOWER, "−", false, 0);
    canvas_text(c, box_cut_left(&bar.room, 50),
                (pen){FONT_TEXT, t->speed ? INK_ACCENT : INK_DIM, ALIGN_CENTRE},
                transport_speed_name(t));
    add_button(&bar, DO_FASTER, "+", false, 0);
    add_button(&bar, DO_FRAME, "Frame", false, 0);
    add_button(&bar, DO_LINE, "Line", false, 0);
    add_button(&bar, DO_CLOCK, "Clock", false, 0);

    bar.cut = box_cut_right;
    add_button(&bar, DO_HELP, "Help", a->showing_help, 0);
    if (lab_has_step(a->lab, "uart"))
        add_button(&bar, DO_CONSOLE, "UART", a->panel == PANEL_CONSOLE, 0);
    add_findings_button(&bar);
    add_button(&bar, DO_SIGNALS, "Signals", a->panel == PANEL_SIGNALS, 0);
    if (lab_has_video(a->lab))
        add_button(&bar, DO_RASTER, "Raster", a->screen.whole_raster, 0);
}

// The help

void actions_draw_help(app *a, SDL_Rect box)
{
    enum {
        ROWS = (DO_COUNT + 1) / 2,
        ROW_HEIGHT = 23,
        KEY_WIDTH = 64,
        WIDTH = 640,
        REST_HEIGHT = 136
    };
    canvas *c = a->canvas;
    a->showing_help = !canvas_clicked(c, box);
    canvas_fill(c, box, ink_faded(0, 0.55));
    SDL_Rect card = box_centred(box, WIDTH, ROWS * ROW_HEIGHT + REST_HEIGHT);
    canvas_round(c, box_inset(card, -1, -1), 11, INK_RAISED);
    canvas_round(c, card, 10, INK_BAR);
    card = box_inset(card, 24, 14);
    canvas_text(c, box_cut_top(&card, 32), (pen){FONT_TITLE, INK_TEXT, ALIGN_LEFT}, "Keys");
    SDL_Rect table = box_cut_top(&card, ROWS * ROW_HEIGHT + 12);
    for (int i = 0; i < DO_COUNT; i++) {
        SDL_Rect row = {table.x + i / ROWS * table.w / 2, table.y + 4 + i % ROWS * ROW_HEIGHT,
                        table.w / 2, ROW_HEIGHT};
        SDL_Rect cap = box_inset(box_cut_left(&row, KEY_WIDTH), 0, 2);
        canvas_round(c, cap, 4, INK_RAISED);
        canvas_text(c, cap, (pen){FONT_BOLD, INK_ACCENT, ALIGN_CENTRE}, ACTIONS[i].key_name);
        canvas_text(c, box_inset(row, 10, 0), (pen){FONT_TEXT, INK_TEXT, ALIGN_LEFT},
                    ACTIONS[i].description);
    }
    canvas_paragraph(c, card, (pen){FONT_TEXT, INK_DIM, ALIGN_LEFT},
                     "The design's own keys are printed on the board.\n"
                     "Click a pixel to see the clock and the source lines that drew it.\n"
                     "Click a signal to pin it beside the picture.\n"
                     "Saving a source or art file reloads the design.");
}
