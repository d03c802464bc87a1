// What the window says about itself: its title, the status line, and errors.
#include "window/app.h"

#include <locale.h>
#include <string.h>

// SDL labels the title with the locale's encoding, and X11 tools such as xdotool know only C's.
static void set_title(SDL_Window *window, const char *title)
{
    g_autofree char *locale = g_strdup(setlocale(LC_CTYPE, NULL));
    if (g_str_is_ascii(title))
        setlocale(LC_CTYPE, "C");
    SDL_SetWindowTitle(window, title);
    setlocale(LC_CTYPE, locale);
}

void status_update_title(app *a)
{
    const project *p = a->session->project;
    g_autofree char *name = g_key_file_get_value(p->settings, "design", "title", NULL);
    g_autofree char *state =
        a->transport.paused ? g_strdup_printf(" (paused in frame %" PRIu64 ")", lab_frames(a->lab))
                            : NULL;
    g_autofree char *title = g_strdup_printf("%s%s%s - porch", name ? name : p->name,
                                             state ? state : "", a->problem ? " (error)" : "");
    if (strcmp(title, SDL_GetWindowTitle(a->window)) != 0)
        set_title(a->window, title);
}

static void add_item(canvas *c, SDL_Rect *room, uint32_t ink, const char *text)
{
    enum { SPACING = 18 };
    box_cut_left(room, canvas_text(c, *room, (pen){FONT_TEXT, ink, ALIGN_LEFT}, text) + SPACING);
}

static char *describe_moment(const app *a)
{
    GString *text = g_string_new(NULL);
    int x = 0, y = 0;
    if (lab_has_video(a->lab))
        g_string_append_printf(text, "frame %" PRIu64 "     ", lab_frames(a->lab));
    g_string_append_printf(text, "clock %" PRIu64, lab_clock(a->lab));
    if (lab_beam(a->lab, LAB_VIEW_LIVE, &x, &y))
        g_string_append_printf(text, "     beam at %d, %d", x, y);
    return g_string_free(text, FALSE);
}

static void draw_pace(app *a, SDL_Rect room)
{
    canvas *c = a->canvas;
    const pace_report *report = &a->transport.report;
    const char *mode = lab_mode_name(a->lab);
    add_item(c, &room, INK_TEXT,
             mode                     ? mode
             : !lab_has_video(a->lab) ? "no video"
             : lab_frames(a->lab)     ? "no standard mode"
                                      : "no sync");
    if (transport_shows_beam(&a->transport) || a->transport.rewinding) {
        g_autofree char *moment = describe_moment(a);
        add_item(c, &room, INK_ACCENT, moment);
    } else if (report->engine) {
        g_autofree char *frames =
            g_strdup_printf("%.*f frames/s", report->frames_a_second < 10, report->frames_a_second);
        g_autofree char *headroom = g_strdup_printf(
            "%.*f× real time", report->headroom < 1 ? 2 : report->headroom < 10, report->headroom);
        if (lab_has_video(a->lab))
            add_item(c, &room, INK_DIM, frames);
        add_item(c, &room, report->headroom < 1 ? INK_WARNING : INK_DIM, headroom);
        add_item(c, &room, g_str_equal(report->engine, "vectorised") ? INK_GOOD : INK_DIM,
                 report->engine);
    }
}

void status_draw(app *a, SDL_Rect box)
{
    canvas *c = a->canvas;
    canvas_fill(c, box, INK_BAR);
    SDL_Rect room = box_inset(box, 12, 0);
    pen right = {FONT_TEXT, INK_DIM, ALIGN_RIGHT};
    int width = 0;
    if (a->hint) {
        width = canvas_printf(c, room, right, a->hint_key ? "%s  (%s)" : "%s%s", a->hint,
                              a->hint_key ? a->hint_key : "");
    } else if (reloader_is_busy(a->reloader)) {
        width = canvas_text(c, room, (pen){FONT_TEXT, INK_ACCENT, ALIGN_RIGHT}, "Reloading…");
    } else if (a->note) {
        width = canvas_text(c, room, (pen){FONT_TEXT, INK_TEXT, ALIGN_RIGHT}, a->note);
    } else if (a->clip || a->recording) {
        width = canvas_text(c, room, (pen){FONT_TEXT, INK_ERROR, ALIGN_RIGHT},
                            a->clip ? "● Taking a clip" : "● Recording");
    } else if (!player_done(a->session->player)) {
        width = canvas_printf(c, room, right, "Script %.0f %%",
                              100 * player_progress(a->session->player));
    }
    box_cut_right(&room, width + 12);
    draw_pace(a, room);
}

void status_draw_problem(app *a, SDL_Rect box)
{
    enum { INSET = 14, HEADING_HEIGHT = 26 };
    if (!a->problem)
        return;
    canvas *c = a->canvas;
    // Within the project, its folder only makes the lines longer.
    g_autofree char *folder = g_strconcat(a->session->project->folder, "/", NULL);
    g_autoptr(GString) text = g_string_new(a->problem);
    g_string_replace(text, folder, "", 0);

    pen body = {FONT_MONO, INK_TEXT, ALIGN_LEFT};
    int text_height = canvas_paragraph(c, (SDL_Rect){.w = box.w - 2 * INSET}, body, text->str);
    SDL_Rect card = box_cut_bottom(&box, text_height + HEADING_HEIGHT + INSET + INSET / 2);
    canvas_round(c, box_inset(card, -1, -1), 9, INK_ERROR);
    canvas_round(c, card, 8, 0x2A1719);
    SDL_Rect inside = box_inset(card, INSET, INSET / 2);
    SDL_Rect heading = box_cut_top(&inside, HEADING_HEIGHT);
    canvas_text(c, heading, (pen){FONT_BOLD, INK_ERROR, ALIGN_LEFT}, a->problem_heading);
    canvas_text(c, heading, (pen){FONT_TEXT, INK_DIM, ALIGN_RIGHT}, "✕");
    canvas_paragraph(c, inside, body, text->str);
    if (canvas_clicked(c, card))
        g_clear_pointer(&a->problem, g_free);
}
