#include "shapes.h"

#include <stdlib.h>

static uint32_t solid_row(const shapes *s, thing t, int screen_y)
{
    uint32_t row = s->rows[look_picture(t.look, s->feet)][screen_y - t.y];
    if (!(t.look & LOOK_MIRRORED))
        return row;
    uint32_t mirrored = 0;
    for (int x = 0; x < CELL; x++)
        mirrored |= (row >> x & 1) << (CELL - 1 - x);
    return mirrored;
}

bool shapes_touch(const shapes *s, thing a, thing b)
{
    if (abs(a.x - b.x) >= CELL || abs(a.y - b.y) >= CELL)
        return false;
    int top = a.y > b.y ? a.y : b.y, bottom = a.y + b.y - top + CELL;
    int left = a.x < b.x ? a.x : b.x;
    for (int y = top; y < bottom; y++) {
        if (solid_row(s, a, y) << (a.x - left) & solid_row(s, b, y) << (b.x - left))
            return true;
    }
    return false;
}
