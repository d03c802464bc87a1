// Where the parts of the window go:
//
//     toolbar
//     picture  | panel
//     board    |
//     status line
#include "window/app.h"
#include "window/pcb.h"

enum { TOOLBAR_HEIGHT = 36, STATUS_HEIGHT = 24, PANEL_WIDTH = 380, PADDING = 10 };
enum { LEAST_WIDTH = 720, LEAST_HEIGHT = 420, TITLE_BAR_HEIGHT = 40 };
enum { LEAST_PICTURE_HEIGHT = 160 };

static SDL_Point window_size(app *a, int scale)
{
    SDL_Point picture_size = lab_has_video(a->lab) ? screen_size(a) : (SDL_Point){0};
    int width = MAX(picture_size.x * scale, LEAST_WIDTH - 2 * PADDING);
    int board_height = pcb_height(a->canvas, a->lab, a->session->controls, width);
    int height =
        TOOLBAR_HEIGHT + picture_size.y * scale + board_height + STATUS_HEIGHT + 3 * PADDING;
    return (SDL_Point){width + 2 * PADDING + (a->panel ? PANEL_WIDTH : 0),
                       MAX(height, LEAST_HEIGHT)};
}

static SDL_Point desktop_size(const app *a)
{
    SDL_Rect usable = {0, 0, 1280, 800};
    SDL_GetDisplayUsableBounds(MAX(SDL_GetWindowDisplayIndex(a->window), 0), &usable);
    return (SDL_Point){usable.w, usable.h - TITLE_BAR_HEIGHT};
}

static void grow_window(app *a, SDL_Point wanted)
{
    if (SDL_GetWindowFlags(a->window) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN))
        return;
    SDL_Point size, most = desktop_size(a);
    SDL_GetWindowSize(a->window, &size.x, &size.y);
    SDL_Point grown = {MAX(size.x, MIN(wanted.x, most.x)), MAX(size.y, MIN(wanted.y, most.y))};
    if (grown.x != size.x || grown.y != size.y)
        SDL_SetWindowSize(a->window, grown.x, grown.y);
}

void layout_fit_window(app *a)
{
    SDL_SetWindowMinimumSize(a->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_Point most = desktop_size(a);
    int scale = 1;
    while (lab_has_video(a->lab) && window_size(a, scale + 1).x <= most.x &&
           window_size(a, scale + 1).y <= most.y)
        scale++;
    grow_window(a, window_size(a, scale));
}

void layout_make_room(app *a)
{
    grow_window(a, window_size(a, 1));
}

// As narrow as the picture, unless that takes more rows.
static int snug_width(app *a, int picture_width, int most_width, int height)
{
    enum { WIDTH_STEP = 40 };
    int width = MAX(picture_width, LEAST_WIDTH - 2 * PADDING);
    while (width < most_width &&
           pcb_height(a->canvas, a->lab, a->session->controls, width) > height)
        width += WIDTH_STEP;
    return MIN(width, most_width);
}

static void draw_stage(app *a, SDL_Rect stage)
{
    canvas *c = a->canvas;
    SDL_Rect box = box_inset(stage, PADDING, PADDING);
    int height = pcb_height(c, a->lab, a->session->controls, box.w);
    SDL_Rect slot = box_centred(box, box.w, MIN(height, box.h));
    int picture_width = 0;
    if (lab_has_video(a->lab)) {
        slot = box_cut_bottom(&box, MIN(height, box.h - LEAST_PICTURE_HEIGHT));
        box_cut_bottom(&box, PADDING);
        picture_width = screen_draw(a, box);
    }
    int width = snug_width(a, picture_width, box.w, height);
    canvas_scroll(c, slot, height, &a->board_scroll);
    canvas_clip(c, &slot);
    pcb_draw(c, a->lab, a->session->controls,
             (SDL_Rect){slot.x + (slot.w - width) / 2, slot.y - a->board_scroll, width, height});
    canvas_clip(c, NULL);
    inspector_draw_pinned(a->inspector, c, box);
    status_draw_problem(a, box_inset(box, PADDING, PADDING));
}

static void update_findings(app *a)
{
    g_clear_pointer(&a->findings, g_array_unref);
    a->findings = lab_findings(a->lab);
    for (unsigned i = 0; i < a->findings->len && !a->showed_findings; i++) {
        a->showed_findings = g_array_index(a->findings, finding, i).level == FINDING_ERROR;
        if (a->showed_findings && !a->panel)
            app_show_panel(a, PANEL_FINDINGS);
    }
}

// On most monitors, the picture gains a whole step of scale from having the screen to itself.
static bool shows_picture_alone(const app *a)
{
    return SDL_GetWindowFlags(a->window) & SDL_WINDOW_FULLSCREEN && lab_has_video(a->lab) &&
           !a->transport.paused && !a->panel && !a->showing_help && !a->problem;
}

static void draw_all(app *a, SDL_Rect box)
{
    actions_draw_toolbar(a, box_cut_top(&box, TOOLBAR_HEIGHT));
    SDL_Rect status = box_cut_bottom(&box, STATUS_HEIGHT);
    SDL_Rect middle = box;
    if (a->panel)
        panel_draw(a, box_cut_right(&box, PANEL_WIDTH));
    draw_stage(a, box);
    if (a->showing_help)
        actions_draw_help(a, middle);
    status_draw(a, status);
}

void layout_draw(app *a)
{
    canvas *c = a->canvas;
    a->hint = a->hint_key = NULL;
    if (!canvas_pointer(c)->down)
        controls_pointer_up(a->session->controls);
    a->typing &= !canvas_pointer(c)->clicked; // unless the click turns out to be on a text field
    update_findings(a);
    if (a->screen.resized) {
        layout_make_room(a);
        a->screen.resized = false;
        app_redraw(a);
    }

    if (shows_picture_alone(a))
        screen_draw(a, canvas_begin(c));
    else
        draw_all(a, canvas_begin(c));
    canvas_present(c);
}
