// The T-Rex game a frame at a time, without drawing it.
#pragma once

#include "designs/trex/trex.c" // NOLINT(bugprone-suspicious-include): the design under test
#include "support/support.h"

enum { BLANKING_CLOCKS = 44 * 800 };

static inline game new_game(void)
{
    game g = {0};
    while (g.phase != PHASE_WAIT)
        game_tick(&g, false, (news){0}, false);
    return g;
}

// One update, which must fit the blanking. Returns its events, a bit each.
static inline unsigned play(game *g, news in)
{
    unsigned events = 0;
    unsigned clocks = 0;
    do {
        game_tick(g, clocks == 0, in, false);
        events |= 1U << g->event;
    } while (++clocks < BLANKING_CLOCKS && g->phase != PHASE_WAIT);
    assert_int_equal(g->phase, PHASE_WAIT);
    return events;
}

static inline dino dino_frame(dino d, controls in, unsigned ground_pace)
{
    dino_steer(&d, in, ground_pace);
    dino_aim(&d);
    dino_fly(&d);
    dino_settle(&d, in);
    return d;
}

static inline int obstacle_left(obstacle o)
{
    return o.x >= 768 - 16 ? (int)o.x - 1024 : (int)o.x;
}

// Whether two pictures share a pixel, with the obstacle's corner at (dx, dy) from the dino's.
static inline bool pictures_overlap(unsigned pose, unsigned picture_number, int dx, int dy)
{
    if (dx <= -128 || dx >= 64 || dy <= -64 || dy >= 64)
        return false;
    for (int y = MAX(0, dy); y < MIN(64, 64 + dy); y++)
        for (int x = MAX(0, dx); x < MIN(64, 128 + dx); x++)
            if (dino_art[pose * 1024 + y / 2 * 32 + x / 2] &&
                obstacle_art[picture_number * 2048 + (y - dy) / 2 * 64 + (x - dx) / 2])
                return true;
    return false;
}

// What the mixer must report for this frame.
static inline bool touches(const game *g)
{
    bool touch = false;
    for (unsigned i = 0; i < OBSTACLES; i++) {
        obstacle o = g->course.queue[i];
        touch |= o.present && pictures_overlap(dino_pose(g), obstacle_picture(o, g->strides),
                                               obstacle_left(o) - DINO_LEFT,
                                               obstacle_top(o) - ACTOR_TOP + g->dino.height);
    }
    return touch;
}

static inline unsigned speed_thousandths(const game *g)
{
    return g->speed.whole * 1000U + g->speed.thousandths;
}

// The rule for the smallest gap, worked out independently of the design's adder.
static inline int least_gap(obstacle o, unsigned speed_in_thousandths)
{
    return (int)(obstacle_width(o) * speed_in_thousandths + 500) / 1000 +
           (o.kind == BIRD ? 90 : 72);
}
