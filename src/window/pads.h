// The host's game pads, plugged in and out at any time. Each takes the lowest free number, and its
// left stick doubles as its direction pad.
#pragma once

#include "window/controls.h"

// Zeroed, it has no pads.
typedef struct {
    SDL_GameController *open[KEYMAP_PADS];
    uint32_t down[KEYMAP_PADS]; // a bit for each SDL_GameControllerButton
} pads;

// Ignores the events that are not a pad's.
void pads_event(pads *p, const SDL_Event *event, controls *c);

void pads_clear(pads *p);
