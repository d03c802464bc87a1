// The circuit board drawn beneath the picture: the design's digits, LEDs, switches and buttons, in
// as many rows as the width needs. Its buttons and switches can be clicked.
#pragma once

#include "window/canvas.h"
#include "window/controls.h"

int pcb_height(canvas *c, const lab *l, const controls *hands, int width);

// `box` is as high as pcb_height says.
void pcb_draw(canvas *c, const lab *l, controls *hands, SDL_Rect box);
