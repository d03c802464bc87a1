// A pipelined text layer: say which character is under the beam, and get its ink two clocks later.
//
//   character, x, y --> [ register ] --> [ font ROM ] --> ink
//
// The first register ends the logic that chooses the character, and the second makes the font a
// block RAM. x and y are in the font's pixels, as in text.h. Not modelled: colour, and where the
// text goes.
#pragma once

#include <porch/text.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    unsigned character : 6;
    unsigned x : 3, y : 3;
} caption_spot;

typedef struct {
    caption_spot spot; // stage 1
    uint8_t row;       // stage 2
    unsigned column : 3;
} caption;

static inline caption_spot caption_at(unsigned character, unsigned x, unsigned y)
{
    return (caption_spot){TEXT_CODE(character), x % TEXT_CELL, y % TEXT_CELL};
}

// The character for a digit from 0 to 9. It needs no adder, since '0' is a multiple of 16.
static inline unsigned caption_digit(unsigned digit)
{
    return '0' | (digit & 0xF);
}

static inline bool caption_tick(caption *r, caption_spot spot)
{
    bool ink = text_row_pixel(r->row, r->column);
    r->row = text_row(r->spot.character, r->spot.y);
    r->column = r->spot.x;
    r->spot = spot;
    return ink;
}
