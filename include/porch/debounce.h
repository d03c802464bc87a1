// Buttons: a debouncer, and a detector that turns a press of any length into one pulse.
//
//   raw --> [ debounce ] --> level --> [ press ] --> pulse
//
// A call is a sample. Call them on every clock, or inside `if (frame_tick)` for a slower rate.
//
// Not modelled: the synchroniser that an asynchronous pin needs; a board's wrapper has one.
#pragma once

#include <stdbool.h>

// Contacts bounce for a few milliseconds, so sample about once a millisecond.
enum { DEBOUNCE_SAMPLES = 8 };

typedef struct {
    bool level;
    unsigned disagreed : 3; // samples in a row that differed from the level
} debounce;

// The level follows the input once DEBOUNCE_SAMPLES samples in a row have differed from it.
static inline bool debounce_tick(debounce *r, bool raw)
{
    if (raw != r->level && r->disagreed == DEBOUNCE_SAMPLES - 1)
        r->level = raw;
    if (raw == r->level)
        r->disagreed = 0;
    else
        r->disagreed++;
    return r->level;
}

typedef struct {
    bool held;
} press;

// True on the first sample of each press.
static inline bool press_tick(press *r, bool level)
{
    bool pulse = level && !r->held;
    r->held = level;
    return pulse;
}
