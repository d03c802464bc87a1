// Seven-segment displays: a hexadecimal decoder, and a multiplexer for four digits.
//
//    aaa
//   f   b     seg7_decode:  0..15 --> pattern (bit 0 = a .. bit 6 = g, bit 7 = the point)
//    ggg
//   e   c     seg7_scan:    line_tick, four patterns --> segments, digits (bit 0 = rightmost)
//    ddd  .
//
// Everything is active high. Not modelled: dimming, and a dark gap between digits.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SEG7_DARK = 0x00, SEG7_MINUS = 0x40, SEG7_POINT = 0x80 };

static inline uint8_t seg7_decode(unsigned digit)
{
    const uint8_t patterns[16] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07,
                                  0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71};
    return patterns[digit & 0xF];
}

// Four patterns as one word, from left to right.
static inline uint32_t seg7_row(uint8_t left, uint8_t second, uint8_t third, uint8_t right)
{
    return (uint32_t)left << 24 | (uint32_t)second << 16 | (uint32_t)third << 8 | right;
}

// The row that shows the four nibbles of `value`, which may as well be decimal digits.
static inline uint32_t seg7_hex(unsigned value)
{
    return seg7_row(seg7_decode(value >> 12), seg7_decode(value >> 8), seg7_decode(value >> 4),
                    seg7_decode(value));
}

// Name the port `seg7`, and the pins are seg7_segments and seg7_digits.
typedef struct {
    unsigned segments : 8;
    unsigned digits : 4;
} seg7_pins;

typedef struct {
    unsigned lines : 7; // the top two bits choose the digit
    seg7_pins pins;
} seg7_mux;

// Lights each digit for 32 lines in turn: 1 ms a digit at 640x480, too quick to flicker.
static inline seg7_pins seg7_scan(seg7_mux *r, bool line_tick, uint32_t row)
{
    seg7_pins pins = r->pins;
    if (line_tick) {
        unsigned digit = r->lines >> 5;
        r->pins.segments = row >> 8 * digit & 0xFF;
        r->pins.digits = 1U << digit;
        r->lines = r->lines + 1;
    }
    return pins;
}
