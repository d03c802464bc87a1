// The design's signals as a tree with a filter, at the present clock or at the one that drew a
// picked pixel, with the source lines that chose its colour. Pinned signals stay in view during
// play. The filter, the open branches and the pins go by name, and so survive a reload.
#pragma once

#include "lab/lab.h"
#include "window/canvas.h"

typedef struct inspector inspector;

typedef struct {
    lab_view view;
    int x, y;
    uint32_t colour;
    uint64_t clock;
} inspector_pixel;

inspector *inspector_new(void);
void inspector_free(inspector *in);

// The lab must stay until another, or NULL, is set.
void inspector_set_lab(inspector *in, lab *l);

// False if no clock that the history reaches drew it.
bool inspector_pick_pixel(inspector *in, lab_view view, int x, int y, uint32_t colour);
void inspector_forget_pixel(inspector *in);
const inspector_pixel *inspector_picked_pixel(const inspector *in); // or NULL

// Adds to the filter; "\b" takes its last character off.
void inspector_type(inspector *in, const char *text);

// A click on the filter sets `*typing`.
void inspector_draw(inspector *in, canvas *c, SDL_Rect box, bool *typing);

// In the box's top left corner.
void inspector_draw_pinned(inspector *in, canvas *c, SDL_Rect box);
