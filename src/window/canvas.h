// Drawing in the window, and the pointer that clicks what is drawn. The whole window is drawn
// afresh each time; the canvas keeps the textures of the text and shapes that are in use.
#pragma once

#include "base/error.h"

#include <SDL.h>

// Colours are 0xTTRRGGBB, where TT is transparency: 0 is opaque.
enum {
    INK_DESK = 0x14171C,
    INK_BAR = 0x1E232B,
    INK_RAISED = 0x303845,
    INK_TEXT = 0xDDE3EC,
    INK_DIM = 0x8B96A7,
    INK_ACCENT = 0x5CB3FF,
    INK_GOOD = 0x6FD08C,
    INK_WARNING = 0xF2BE55,
    INK_ERROR = 0xFF7468,
};

static inline uint32_t ink_faded(uint32_t ink, double opacity)
{
    return ink | (uint32_t)(255 * (1 - CLAMP(opacity, 0, 1))) << 24;
}

typedef enum {
    FONT_SMALL,
    FONT_SILK,
    FONT_TEXT,
    FONT_BOLD,
    FONT_MONO,
    FONT_TITLE,
    FONT_COUNT
} font;
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

typedef struct {
    font font;
    uint32_t ink;
    alignment align;
} pen;

typedef struct {
    SDL_Point at, clicked_at;
    bool down;
    bool clicked; // since the last drawing, and nothing has taken the click yet
    int wheel;    // notches downwards since the last drawing
} pointer;

typedef struct canvas canvas;

canvas *canvas_new(SDL_Window *window, GError **error);
void canvas_free(canvas *c);

SDL_Renderer *canvas_renderer(const canvas *c);
pointer *canvas_pointer(canvas *c);

// Clears the window and returns its box.
SDL_Rect canvas_begin(canvas *c);
void canvas_present(canvas *c);

// Limits drawing and the pointer to a box; NULL lifts the limit.
void canvas_clip(canvas *c, const SDL_Rect *box);

void canvas_fill(canvas *c, SDL_Rect box, uint32_t ink);
void canvas_round(canvas *c, SDL_Rect box, int radius, uint32_t ink);
void canvas_disc(canvas *c, int x, int y, int radius, uint32_t ink);
void canvas_glow(canvas *c, int x, int y, int radius, uint32_t ink);

// How much of the pixel at x, y a shape of this size covers, from 0 to 1 or beyond.
typedef double canvas_coverage(double x, double y, int width, int height, int variant);
void canvas_shape(canvas *c, SDL_Rect box, canvas_coverage *coverage, int variant, uint32_t ink);

// One line, centred on the box's height and cut off at its width. Returns the width drawn.
int canvas_text(canvas *c, SDL_Rect box, pen p, const char *text);
int canvas_printf(canvas *c, SDL_Rect box, pen p, const char *format, ...) G_GNUC_PRINTF(4, 5);
int canvas_text_width(canvas *c, font f, const char *text);

// Lines wrapped to the box's width, from its top. Returns their height.
int canvas_paragraph(canvas *c, SDL_Rect box, pen p, const char *text);

bool canvas_hovered(const canvas *c, SDL_Rect box);

// Takes the click if it fell in the box.
bool canvas_clicked(canvas *c, SDL_Rect box);

// Lets the wheel move `*offset` through content higher than the box, and draws a scroll bar.
void canvas_scroll(canvas *c, SDL_Rect box, int content_height, int *offset);

// Laying out: each of these cuts a strip off one side of `box` and returns it.
SDL_Rect box_cut_top(SDL_Rect *box, int size);
SDL_Rect box_cut_bottom(SDL_Rect *box, int size);
SDL_Rect box_cut_left(SDL_Rect *box, int size);
SDL_Rect box_cut_right(SDL_Rect *box, int size);

SDL_Rect box_inset(SDL_Rect box, int x, int y);
SDL_Rect box_centred(SDL_Rect within, int width, int height);
