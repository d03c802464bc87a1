// Things on the screen, and whether two of them share a pixel.
#pragma once

#include "registers.h"
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int x, y;      // of the top left pixel
    unsigned look; // PICTURE_NONE while it is not there
} thing;

typedef struct {
    uint16_t rows[PICTURES][CELL]; // bit x is set where the picture is solid
    unsigned feet;                 // the STATUS_ flags of the frame that is drawn next
} shapes;

bool shapes_touch(const shapes *s, thing a, thing b);
