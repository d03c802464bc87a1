// The score: a point for every 40 pixels, a high score, and a flourish at every hundred.
#pragma once

#include "measure.h"
#include <porch/decimal.h>

enum {
    SCORE_DIGITS = 5,
    POINT_PIXELS = 40,
    BLINK_FRAMES = 15, // dark for this long, then lit for as long
    BLINKS = 4,
};

typedef struct {
    unsigned points : 20;      // decimal
    measure distance;          // towards the next point
    unsigned half_blinks : 4;  // left of a milestone
    unsigned blink_frames : 4; // into this half
} score;

// Starting just over half way to the first point rounds the score to the nearest.
#define SCORE_START ((score){.distance = {POINT_PIXELS / 2, 999}})

// Once a frame, after the distance has grown. True at a milestone.
static inline bool score_count(score *r)
{
    if (r->half_blinks != 0) {
        bool turn = r->blink_frames == BLINK_FRAMES - 1;
        r->blink_frames = turn ? 0 : r->blink_frames + 1;
        r->half_blinks -= turn;
    }

    if (r->distance.whole < POINT_PIXELS)
        return false;
    r->distance.whole -= POINT_PIXELS;
    if (r->points == decimal_max(SCORE_DIGITS))
        return false;

    bool milestone = (r->points & 0xFF) == 0x99;
    r->points = decimal_increment(r->points, SCORE_DIGITS);
    if (milestone)
        r->half_blinks = 2 * BLINKS;
    return milestone;
}

// While it blinks, the number on show stays at the round hundred.
static inline unsigned score_shown(score s)
{
    return s.half_blinks != 0 ? s.points & ~0xFFU : s.points;
}

static inline bool score_is_dark(score s)
{
    return s.half_blinks != 0 && s.half_blinks % 2 == 0;
}
