// The runner: a jump under gravity, a duck, and a quick drop when ducking in the air.
//
// A frame is four clocks, in this order: steer, aim, fly, settle.
#pragma once

#include <stdbool.h>

enum { // 128ths of a pixel, a frame
    RISE_ONE = 128,
    GRAVITY = 77, // 0.6, taken off on every frame
    TAKE_OFF = 10 * RISE_ONE,
    TAKE_OFF_PER_PACE = 13,  // plus a tenth of the running speed
    CUT_RISE = 5 * RISE_ONE, // what is left of a jump that is cut short
};

enum {               // pixels above the ground
    HOP_HEIGHT = 30, // from here on, letting go of the button cuts the jump short
    CUT_HEIGHT = 63, // from here on it is cut anyway
};

typedef struct {
    bool jump, duck;
} controls;

typedef struct {
    signed height : 9; // pixels
    signed rise : 13;  // 128ths of a pixel a frame, upwards
    signed step : 7;   // this frame's rise, in pixels
    bool airborne, ducking, dropping;
} dino;

// `pace` is the running speed in whole pixels. True if the dino takes off.
static inline bool dino_steer(dino *r, controls in, unsigned pace)
{
    bool take_off = !r->airborne && in.jump && !in.duck;
    bool drop = r->airborne && in.duck;

    if (take_off)
        r->rise = TAKE_OFF + TAKE_OFF_PER_PACE * (int)(pace % 16);
    else if (drop && !r->dropping)
        r->rise = -RISE_ONE;
    r->airborne = r->airborne || take_off;
    r->dropping = drop;
    return take_off;
}

// A drop covers three times the distance.
static inline void dino_aim(dino *r)
{
    int rise = r->dropping ? 3 * r->rise : r->rise;
    r->step = (rise + RISE_ONE / 2 - 1) >> 7;
}

static inline void dino_fly(dino *r)
{
    if (r->airborne) {
        r->height += r->step;
        r->rise -= GRAVITY;
    }
}

static inline void dino_settle(dino *r, controls in)
{
    bool cut = r->height > CUT_HEIGHT || (r->height > HOP_HEIGHT && !in.jump);
    if (r->height <= 0)
        *r = (dino){.ducking = in.duck};
    else if (cut && r->rise > CUT_RISE)
        r->rise = CUT_RISE;
    r->ducking = r->ducking && !r->airborne;
}
