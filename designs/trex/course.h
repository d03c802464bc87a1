// The obstacles: a queue of those in sight, and the machine that draws lots for the next.
#pragma once

#include "measure.h"
#include <porch/vga.h>
#include <stdint.h>

enum { NO_KIND, SMALL_CACTUS, LARGE_CACTUS, BIRD };

enum {
    OBSTACLES = 4,       // even at the smallest gaps, a fifth is never in sight
    CLEAR_RUN = 180 * 6, // pixels before the first: three seconds at the starting speed
    BIRD_LEVEL = 25,     // pixels from each of a bird's three heights to the next
};

typedef struct {
    bool present;
    unsigned kind : 2;
    unsigned variant : 2; // 0 to 2: the extra cacti in a group, or the height of a bird
    bool fast;            // a bird flies 0.8 faster or slower than the ground passes
    unsigned x : 10;      // of its left edge, modulo 1024
} obstacle;

static inline unsigned kind_width(unsigned kind)
{
    return kind == BIRD ? 46 : kind == LARGE_CACTUS ? 25 : 17;
}

static inline unsigned obstacle_width(obstacle o)
{
    const uint8_t widths[4][4] = {
        [SMALL_CACTUS] = {17, 34, 51}, [LARGE_CACTUS] = {25, 50, 75}, [BIRD] = {46, 46, 46}};
    return widths[o.kind][o.variant];
}

// What the speed means for the obstacles. Working it out takes a clock of its own.
typedef struct {
    unsigned ground : 4, fast_bird : 4, slow_bird : 4; // whole pixels a frame
    bool large_groups, birds;                          // these may appear
} pace;

static inline pace pace_at(measure speed)
{
    unsigned whole = speed.whole % 16;
    return (pace){
        .ground = whole,
        .fast_bird = whole + (speed.thousandths >= 200),
        .slow_bird = whole - (speed.thousandths < 800),
        .large_groups = whole >= 7,
        .birds = whole > 8 || (whole == 8 && speed.thousandths >= 500),
    };
}

static inline unsigned obstacle_step(obstacle o, pace p)
{
    return o.kind != BIRD ? p.ground : o.fast ? p.fast_bird : p.slow_bird;
}

enum { PLAN_DONE, PLAN_PICK, PLAN_START, PLAN_ADD, PLAN_CARRY, PLAN_LEAST, PLAN_EXTRA };

typedef struct {
    obstacle queue[OBSTACLES]; // the newest first
    signed room : 12;          // pixels that must pass before the next one
    unsigned plan : 3;
    unsigned additions : 7; // left to do
    measure gap;
} course;

static inline void course_scroll(course *r, pace p)
{
    r->room -= (int)obstacle_step(r->queue[0], p);
    for (unsigned i = 0; i < OBSTACLES; i++) {
        // Between -256 and -129 it is well past the left edge, and not yet round to the right.
        if (r->queue[i].x / 128 == 6)
            r->queue[i].present = false;
        r->queue[i].x -= obstacle_step(r->queue[i], p);
    }
}

// Takes the obstacle that the dice show, unless the rules forbid it.
static inline bool course_pick(course *r, pace p, unsigned dice)
{
    unsigned kind = dice & 3;
    unsigned variant = dice >> 2 & 3;
    bool third_alike = kind == r->queue[0].kind && kind == r->queue[1].kind;
    if (kind == NO_KIND || variant == 3 || third_alike || (kind == BIRD && !p.birds))
        return false;

    for (unsigned i = 1; i < OBSTACLES; i++)
        r->queue[OBSTACLES - i] = r->queue[OBSTACLES - i - 1];
    r->queue[0] = (obstacle){
        .present = true,
        .kind = kind,
        .variant = kind == LARGE_CACTUS && !p.large_groups ? 0 : variant,
        .fast = dice >> 4 & 1,
        .x = VGA_WIDTH + kind_width(kind),
    };
    return true;
}

// One clock of adding an obstacle, if one is due; call it with new dice until it returns true.
// The gap behind it is from G to 1.5 G, where G = width * speed + 72 (90 for a bird), rounded.
// Blanking has clocks to spare, so the product is repeated addition, and a throw of the dice that
// is out of range is simply thrown again.
static inline bool course_plan(course *r, measure speed, pace p, unsigned dice)
{
    obstacle newest = r->queue[0];
    unsigned extra = dice >> 6 & 1023;

    switch (r->plan) {
    case PLAN_DONE:
        if (r->room >= 0)
            return true;
        r->plan = PLAN_PICK;
        break;
    case PLAN_PICK:
        if (course_pick(r, p, dice))
            r->plan = PLAN_START;
        break;
    case PLAN_START:
        r->room = (int)(kind_width(newest.kind) + obstacle_width(newest));
        r->gap = (measure){newest.kind == BIRD ? 90 : 72, 500};
        r->additions = obstacle_width(newest);
        r->plan = PLAN_ADD;
        break;
    case PLAN_ADD:
        r->gap = measure_add(r->gap, speed);
        r->additions--;
        r->plan = PLAN_CARRY;
        break;
    case PLAN_CARRY:
        r->gap = measure_carry(r->gap);
        r->plan = r->additions == 0 ? PLAN_LEAST : PLAN_ADD;
        break;
    case PLAN_LEAST:
        r->room += r->gap.whole;
        r->gap.whole = (r->gap.whole + 1) / 2; // now the most that chance may add
        r->plan = PLAN_EXTRA;
        break;
    default:
        if (extra <= r->gap.whole) {
            r->room += (int)extra;
            r->plan = PLAN_DONE;
        }
        break;
    }
    return false;
}
