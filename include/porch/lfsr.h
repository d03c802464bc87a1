// Random numbers: a 16-bit linear-feedback shift register.
//
//   step --> [ 16 flip-flops, 3 XNOR gates ] --> bits
//
// It visits 65,535 values before it repeats. The feedback is XNOR, so the all-zero power-on state
// is one of them and no seed is needed; the one left out is all ones. A step makes one new bit:
// step n times, or once with lfsr_draw, between two uses of n bits. Step it once a frame or a
// line, and the moment at which a player presses a button does the seeding.
//
// Not modelled: true randomness. The same inputs give the same numbers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint16_t bits;
} lfsr;

// Shifts in one new bit and returns it. The polynomial is x^16 + x^15 + x^13 + x^4 + 1.
static inline bool lfsr_step(lfsr *r)
{
    bool fresh = !((r->bits >> 15 ^ r->bits >> 14 ^ r->bits >> 12 ^ r->bits >> 3) & 1);
    r->bits = (uint16_t)(r->bits << 1 | fresh);
    return fresh;
}

// Returns `count` new bits, a constant up to 16, in one clock. A power of two keeps the full
// period.
static inline unsigned lfsr_draw(lfsr *r, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        lfsr_step(r);
    return r->bits & ((1U << count) - 1);
}
