// A row of up to 64 LEDs. The eye averages, so each has a brightness: the share of the last whole
// period for which it was on.
#pragma once

#include "base/pins.h"

enum { LEDS_PERIODS_A_SECOND = 50 };

typedef struct {
    uint64_t period_clocks, clock; // `clock` counts within the period
    uint64_t lit;
    bool has_period;            // one has ended
    int64_t on_clocks[64];      // in this period, were `lit` to hold until its end
    int64_t last_on_clocks[64]; // in the one before
} leds;

void leds_init(leds *row, double clock_hz);

// Lights these LEDs for the next clocks.
void leds_hold(leds *row, uint64_t lit, uint64_t clocks);

// The same for a block of a PIN_CHANGES channel.
void leds_tick(leds *row, const pin_channel *pins, uint32_t clocks);

// From 0 to 1.
float leds_brightness(const leds *row, unsigned bit);
