#include "window/canvas.h"

SDL_Rect box_cut_top(SDL_Rect *box, int size)
{
    SDL_Rect strip = {box->x, box->y, box->w, MIN(size, box->h)};
    box->y += strip.h;
    box->h -= strip.h;
    return strip;
}

SDL_Rect box_cut_bottom(SDL_Rect *box, int size)
{
    size = MIN(size, box->h);
    box->h -= size;
    return (SDL_Rect){box->x, box->y + box->h, box->w, size};
}

SDL_Rect box_cut_left(SDL_Rect *box, int size)
{
    SDL_Rect strip = {box->x, box->y, MIN(size, box->w), box->h};
    box->x += strip.w;
    box->w -= strip.w;
    return strip;
}

SDL_Rect box_cut_right(SDL_Rect *box, int size)
{
    size = MIN(size, box->w);
    box->w -= size;
    return (SDL_Rect){box->x + box->w, box->y, size, box->h};
}

SDL_Rect box_inset(SDL_Rect box, int x, int y)
{
    return (SDL_Rect){box.x + x, box.y + y, MAX(box.w - 2 * x, 0), MAX(box.h - 2 * y, 0)};
}

SDL_Rect box_centred(SDL_Rect within, int width, int height)
{
    return (SDL_Rect){within.x + (within.w - width) / 2, within.y + (within.h - height) / 2, width,
                      height};
}
