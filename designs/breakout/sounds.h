// Breakout's sounds: a numbered list of notes, and where in it each event's tune begins.
#pragma once

#include "rules.h"

#include <porch/tone.h>

enum { WALL_CUE = 1, PADDLE_CUE = 3, LOST_CUE = 5, CLEARED_CUE = 9, BRICK_CUES = 16 };

// The gaps in the list end the tunes.
static inline tone_note note_at(unsigned place)
{
    // clang-format off
    const tone_note notes[32] = {
        [WALL_CUE] = TONE_NOTE(220, 3),
        [PADDLE_CUE] = TONE_NOTE(330, 4),
        [LOST_CUE] = TONE_NOTE(196, 10), TONE_NOTE(147, 10), TONE_NOTE(110, 20),
        [CLEARED_CUE] = TONE_NOTE(440, 6), TONE_NOTE(554, 6), TONE_NOTE(659, 6), TONE_NOTE(880, 18),

        // A pentatonic scale that climbs as the ball digs in.
        [BRICK_CUES + 10] = TONE_NOTE(440, 5),
        [BRICK_CUES + 8] = TONE_NOTE(523, 5),
        [BRICK_CUES + 6] = TONE_NOTE(587, 5),
        [BRICK_CUES + 4] = TONE_NOTE(659, 5),
        [BRICK_CUES + 2] = TONE_NOTE(784, 5),
        [BRICK_CUES] = TONE_NOTE(880, 5),
    };
    // clang-format on
    return notes[place];
}

static inline unsigned cue_for(sound event, unsigned layer)
{
    const unsigned char cues[8] = {[WALL_BEEP] = WALL_CUE,
                                   [PADDLE_BEEP] = PADDLE_CUE,
                                   [LOST_BEEP] = LOST_CUE,
                                   [CLEARED_BEEP] = CLEARED_CUE};
    return event == BRICK_BEEP ? BRICK_CUES + 2 * layer : cues[event];
}
