// A chirp for a jump, a flourish for a milestone and a groan for a crash.
#pragma once

#include "game.h"
#include <porch/tune.h>

// Where each tune starts. The place after its last note is left empty, which ends it.
enum { CHIRP = 1, FLOURISH = 4, GROAN = 8 };

static inline tone_note sound_note(unsigned place)
{
    // clang-format off
    switch (place) {
    case CHIRP:        return TONE_NOTE(440, 3);
    case CHIRP + 1:    return TONE_NOTE(660, 3);
    case FLOURISH:     return TONE_NOTE(587, 5);
    case FLOURISH + 1: return TONE_NOTE(740, 5);
    case FLOURISH + 2: return TONE_NOTE(880, 12);
    case GROAN:        return TONE_NOTE(196, 6);
    case GROAN + 1:    return TONE_NOTE(147, 6);
    case GROAN + 2:    return TONE_NOTE(98, 16);
    default:           return TONE_NONE;
    }
    // clang-format on
}

static inline bool sounds_tick(tune *r, vga_beam beam, unsigned event)
{
    const uint8_t cues[4] = {
        [EVENT_JUMP] = CHIRP, [EVENT_MILESTONE] = FLOURISH, [EVENT_CRASH] = GROAN};
    return tune_tick(r, beam, cues[event], sound_note(r->place));
}
