// The monitor's picture, with the beam, the inspected pixel and the pinned signals over it.
#include "window/app.h"

enum { BEZEL = 4 };

void screen_clear(screen *s)
{
    g_clear_pointer(&s->texture, SDL_DestroyTexture);
    picture_clear(&s->picture);
}

static void refresh(app *a)
{
    screen *s = &a->screen;
    lab_view view = s->whole_raster                       ? LAB_VIEW_RASTER
                    : transport_shows_beam(&a->transport) ? LAB_VIEW_LIVE
                                                          : LAB_VIEW_FRAME;
    uint64_t version = view == LAB_VIEW_FRAME ? lab_picture_serial(a->lab) : lab_clock(a->lab);
    if (s->is_current && view == s->view && version == s->version)
        return;
    s->is_current = true;
    s->view = view;
    s->version = version;

    picture old = s->picture;
    if (!lab_picture(a->lab, view, &s->picture))
        return; // after a reload, the old picture stays until there is a new one
    if (old.width != s->picture.width || old.height != s->picture.height || !s->texture) {
        g_clear_pointer(&s->texture, SDL_DestroyTexture);
        s->resized = true;
        s->texture = SDL_CreateTexture(canvas_renderer(a->canvas), SDL_PIXELFORMAT_XRGB8888,
                                       SDL_TEXTUREACCESS_STREAMING, (int)s->picture.width,
                                       (int)s->picture.height);
    }
    SDL_UpdateTexture(s->texture, NULL, s->picture.pixels,
                      (int)(s->picture.width * sizeof(uint32_t)));
}

SDL_Point screen_size(app *a)
{
    refresh(a);
    const picture *p = &a->screen.picture;
    return a->screen.texture ? (SDL_Point){(int)p->width, (int)p->height} : (SDL_Point){640, 480};
}

// At a whole-number scale, unless even the first is too large.
static SDL_Rect place(SDL_Rect box, SDL_Point size)
{
    double scale = MIN((double)box.w / size.x, (double)box.h / size.y);
    if (scale >= 1)
        scale = (int)scale;
    return box_centred(box, MAX((int)(size.x * scale), 1), MAX((int)(size.y * scale), 1));
}

// Where a pixel of the picture lies in the window.
static SDL_Rect pixel_box(SDL_Rect glass, SDL_Point size, int x, int y)
{
    int scale = MAX(glass.w / size.x, 1);
    return (SDL_Rect){glass.x + x * glass.w / size.x, glass.y + y * glass.h / size.y, scale, scale};
}

static void draw_beam(app *a, SDL_Rect glass, SDL_Point size)
{
    int x = 0, y = 0;
    if (!transport_shows_beam(&a->transport) || !lab_beam(a->lab, a->screen.view, &x, &y) ||
        y < 0 || y >= size.y)
        return;
    SDL_Rect spot = pixel_box(glass, size, CLAMP(x, 0, size.x), y);
    canvas_fill(a->canvas, (SDL_Rect){glass.x, spot.y, glass.w, spot.h},
                ink_faded(INK_ERROR, 0.35));
    canvas_fill(a->canvas, (SDL_Rect){glass.x, spot.y, spot.x - glass.x, spot.h}, INK_ERROR);
    canvas_glow(a->canvas, spot.x, spot.y, 16, INK_ERROR);
    canvas_disc(a->canvas, spot.x + spot.w / 2, spot.y + spot.h / 2, 2, 0xFFFFFF);
}

static void draw_cross_hair(canvas *c, SDL_Rect spot)
{
    enum { GAP = 3, ARM = 9 };
    const SDL_Rect arms[] = {{spot.x - GAP - ARM, spot.y, ARM, spot.h},
                             {spot.x + spot.w + GAP, spot.y, ARM, spot.h},
                             {spot.x, spot.y - GAP - ARM, spot.w, ARM},
                             {spot.x, spot.y + spot.h + GAP, spot.w, ARM}};
    for (size_t i = 0; i < G_N_ELEMENTS(arms); i++) {
        canvas_fill(c, box_inset(arms[i], -1, -1), 0);
        canvas_fill(c, arms[i], 0xFFFFFF);
    }
}

static void answer_pointer(app *a, SDL_Rect glass, SDL_Point size)
{
    bool wants_mouse = lab_has_step(a->lab, "mouse") && !a->transport.paused;
    if (canvas_hovered(a->canvas, glass) && !SDL_GetRelativeMouseMode() && wants_mouse)
        a->hint = "Click to give the design the mouse";
    if (!canvas_clicked(a->canvas, glass))
        return;
    if (wants_mouse) {
        SDL_SetRelativeMouseMode(SDL_TRUE);
        app_note(a, "The design has the mouse; Esc takes it back");
        return;
    }
    SDL_Point at = canvas_pointer(a->canvas)->clicked_at;
    int x = (at.x - glass.x) * size.x / glass.w, y = (at.y - glass.y) * size.y / glass.h;
    uint32_t colour = a->screen.picture.pixels[y * size.x + x];
    if (!inspector_pick_pixel(a->inspector, a->screen.view, x, y, colour))
        app_note(a, "The history does not reach the clock that drew this pixel");
    transport_pause(a, true);
    app_show_panel(a, PANEL_SIGNALS);
}

int screen_draw(app *a, SDL_Rect box)
{
    canvas *c = a->canvas;
    SDL_Point size = screen_size(a);
    SDL_Rect glass = place(box, size);
    canvas_round(c, box_inset(glass, -BEZEL, -BEZEL), BEZEL + 1, INK_RAISED);
    if (!a->screen.texture) {
        canvas_fill(c, glass, 0);
        canvas_text(c, glass, (pen){FONT_TITLE, INK_DIM, ALIGN_CENTRE}, "No signal");
        return glass.w;
    }
    SDL_SetTextureScaleMode(a->screen.texture,
                            glass.w < size.x ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_RenderCopy(canvas_renderer(c), a->screen.texture, NULL, &glass);
    draw_beam(a, glass, size);
    const inspector_pixel *picked = inspector_picked_pixel(a->inspector);
    if (picked && (picked->view == LAB_VIEW_RASTER) == a->screen.whole_raster)
        draw_cross_hair(c, pixel_box(glass, size, picked->x, picked->y));
    if (!a->problem && !a->showing_help)
        answer_pointer(a, glass, size);
    return glass.w;
}
