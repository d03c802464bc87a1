// Sprites: where the beam is within a picture, and where that pixel is in a ROM.
//
//   beam x, y; corner --> [ locate ] --> spot --> [ address ] --> ROM --> pixel
//
// The ROM holds a word a pixel, row by row, with the pictures of an animation one below the other,
// as PORCH_ROM reads a PNG. With sizes that are powers of two, the address is only wires. On a slow
// part make each arrow a clock: keep the spot in one state field and the ROM's word in the next.
//
// Not modelled: the ROM itself, transparency and priority (see colour.h), rotation.
#pragma once

#include <porch/colour.h>
#include <stdbool.h>
#include <stdint.h>

// Positions count modulo 1024, so a corner at -3 (or 1021) hangs over the left or top edge.
enum { SPRITE_POSITION_MASK = 1023, SPRITE_MAX_SIZE = 256 };

typedef struct {
    unsigned width; // in the ROM's pixels, up to SPRITE_MAX_SIZE
    unsigned height;
    unsigned zoom_log2; // 1 draws each of them 2x2
} sprite_shape;

typedef struct {
    bool inside;
    unsigned x : 8; // in the ROM's pixels; meaningful only when inside
    unsigned y : 8;
} sprite_spot;

// One subtraction an axis does both tests: left of the corner, it wraps to a large number.
static inline sprite_spot sprite_locate(sprite_shape shape, int beam_x, int beam_y, int left,
                                        int top)
{
    unsigned x = (unsigned)((beam_x - left) & SPRITE_POSITION_MASK) >> shape.zoom_log2;
    unsigned y = (unsigned)((beam_y - top) & SPRITE_POSITION_MASK) >> shape.zoom_log2;
    return (sprite_spot){.inside = x < shape.width && y < shape.height,
                         .x = x % SPRITE_MAX_SIZE,
                         .y = y % SPRITE_MAX_SIZE};
}

// Always within the picture, also for a spot outside, so the ROM can be read on every clock.
static inline unsigned sprite_address(sprite_shape shape, unsigned picture, sprite_spot spot)
{
    unsigned x = spot.inside ? spot.x : 0;
    unsigned y = spot.inside ? spot.y : 0;
    return (picture * shape.height + y) * shape.width + x;
}

// A word of an RGB PNG, 0xRRGGBB, as a colour. A palette can thus be a small picture too.
static inline colour sprite_colour(uint32_t rgb)
{
    return (rgb >> 12 & 0xF00) | (rgb >> 8 & 0x0F0) | (rgb >> 4 & 0x00F);
}
