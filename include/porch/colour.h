// Twelve-bit colour, the priority mixer that stacks a picture's layers, and rectangles.
//
//   over:     below, covered, above --> colour
//   in_rect:  x, y, left, top, width, height --> covered
//
// All of it is combinational. Not modelled: transparency, and coordinates beyond 2047.
#pragma once

#include <stdbool.h>

// 0xRGB, four bits a channel. A register that holds one is `colour name : 12`. A board with one
// bit a channel shows only each channel's top bit, so 0x7 is dark there and 0x8 is lit.
typedef unsigned colour;

enum {
    BLACK = 0x000,
    BLUE = 0x00F,
    GREEN = 0x0F0,
    CYAN = 0x0FF,
    RED = 0xF00,
    MAGENTA = 0xF0F,
    YELLOW = 0xFF0,
    WHITE = 0xFFF,
};

// Widens a 3-bit colour: bit 2 is red, bit 1 green and bit 0 blue.
static inline colour colour_from_rgb3(unsigned rgb)
{
    return (rgb & 4 ? RED : BLACK) | (rgb & 2 ? GREEN : BLACK) | (rgb & 1 ? BLUE : BLACK);
}

// One stage of a priority mixer: a layer hides what is below it wherever it covers the pixel.
static inline colour over(colour below, bool covered, colour above)
{
    return covered ? above : below;
}

// Whether start <= position < start + size. A position before the start wraps round to a large
// offset, so one subtraction and one comparison test both ends.
static inline bool in_span(unsigned position, unsigned start, unsigned size)
{
    return ((position - start) & 0x7FF) < size;
}

static inline bool in_rect(unsigned x, unsigned y, unsigned left, unsigned top, unsigned width,
                           unsigned height)
{
    return in_span(x, left, width) && in_span(y, top, height);
}
