// A short tune for each thing the machine does.
#pragma once

#include "machine.h"
#include <porch/tune.h>

// Where each tune starts. The place after its last note is left empty, which ends it.
enum { CLICK = 1, COIN = 3, FANFARE = 6, SIGH = 11, BUZZ = 14, RATTLE = 16 };

static inline tone_note chime_note(unsigned place)
{
    // clang-format off
    switch (place) {
    case CLICK:       return TONE_NOTE(660, 4);
    case COIN:        return TONE_NOTE(587, 4);
    case COIN + 1:    return TONE_NOTE(880, 8);
    case FANFARE:     return TONE_NOTE(392, 6);
    case FANFARE + 1: return TONE_NOTE(523, 6);
    case FANFARE + 2: return TONE_NOTE(659, 6);
    case FANFARE + 3: return TONE_NOTE(784, 14);
    case SIGH:        return TONE_NOTE(440, 6);
    case SIGH + 1:    return TONE_NOTE(294, 10);
    case BUZZ:        return TONE_NOTE(110, 24);
    case RATTLE:      return TONE_NOTE(262, 4);
    case RATTLE + 1:  return TONE_NOTE(330, 4);
    case RATTLE + 2:  return TONE_NOTE(262, 4);
    case RATTLE + 3:  return TONE_NOTE(523, 8);
    default:          return TONE_NONE;
    }
    // clang-format on
}

static inline bool chimes_tick(tune *r, vga_beam beam, unsigned event)
{
    const uint8_t cues[8] = {
        [EVENT_SELECTED] = CLICK, [EVENT_PAID] = COIN,     [EVENT_DELIVERED] = FANFARE,
        [EVENT_REFUNDED] = SIGH,  [EVENT_SOLD_OUT] = BUZZ, [EVENT_REFILLED] = RATTLE,
    };
    return tune_tick(r, beam, cues[event], chime_note(r->place));
}
