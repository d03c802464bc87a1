// One digit of a 7-segment display, direct or multiplexed. Bit 0 is segment a, 6 is g and 7 the
// point; 1 is lit, whatever the wiring.
//
// As to the eye, a digit lingers while others have their turn, and the faint ghost of a neighbour's
// pattern, left when enables and segments change a few clocks apart, does not count as shown.
#pragma once

#include "board/leds.h"

enum { SEG7_POINT = 0x80 };

typedef struct {
    uint64_t ghost_clocks, linger_clocks;
    leds glow;

    // What the pins do now, and for how long they have.
    bool enabled;
    uint8_t segments;
    uint64_t held_clocks;

    uint8_t shown;
    uint64_t shown_clocks, age_clocks; // how long it was held, and how long ago
    bool lit_this_turn;
} seg7_digit;

void seg7_init(seg7_digit *d, double clock_hz);

// Drives the digit so for the next clocks.
void seg7_hold(seg7_digit *d, bool enabled, uint8_t segments, uint64_t clocks);

// The pattern that a reader sees.
uint8_t seg7_shown(const seg7_digit *d);

// What a pattern reads as, without its point: a digit, a letter, '-', '_' if dark, or else '?'.
char seg7_character(uint8_t segments);

// Whether a pattern can be read as this character, in either case: 0 is also O, and 5 is S.
bool seg7_reads_as(uint8_t segments, char character);
