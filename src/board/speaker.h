// A speaker on a pin, or on a few as a resistor ladder. The pin's exact area is taken at four times
// the output rate and low-pass filtered, so square waves do not alias and PWM becomes its level.
#pragma once

#include "base/pins.h"

enum { SPEAKER_HZ = 48000, SPEAKER_OVERSAMPLING = 4, SPEAKER_TAPS = 48 };

typedef struct {
    // Time runs in ticks: a clock is 192,000 of them and a slot clock_hz, so nothing drifts.
    uint64_t slot_ticks, ticks; // `ticks` counts within the slot
    uint64_t area;
    uint64_t full_scale;
    int16_t taps[SPEAKER_TAPS];
    int16_t slots[2 * SPEAKER_TAPS]; // a ring, stored twice so that any run of it is contiguous
    unsigned next_slot;
} speaker;

// Levels wider than 16 bits are not supported.
void speaker_init(speaker *s, double clock_hz, unsigned width);

// Appends the samples that a block of a PIN_CHANGES channel completes to an array of int16_t pairs.
void speaker_tick(speaker *s, const pin_channel *pin, uint32_t clocks, GArray *samples);
