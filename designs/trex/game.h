// The rules. Once a frame, in vertical blanking, a sequencer takes the game through its phases,
// one a clock, so that no path has much logic in it.
//
//   INITIAL -- jump --> RUNNING -- pixels overlap --> DEAD -- jump, after a pause --> RUNNING
//      ^--------------------- restart, from any state
#pragma once

#include "course.h"
#include "dino.h"
#include "score.h"
#include "sky.h"
#include <porch/lfsr.h>

enum { INITIAL, RUNNING, DEAD };

enum {
    START_SPEED = 6, // pixels a frame; it grows by a thousandth on every frame
    TOP_SPEED = 13,
    MOURNING_FRAMES = 72, // a jump so soon after the crash was meant for the cactus
    STRIDE_FRAMES = 5,
};

enum {
    PHASE_BOOT,
    PHASE_WAIT,
    PHASE_DECIDE,
    PHASE_CLEAR,
    PHASE_PACE,
    PHASE_STEER,
    PHASE_MOVE,
    PHASE_CARRY,
    PHASE_SETTLE,
    PHASE_NIGHT,
    PHASE_CLOUDS,
    PHASE_COURSE,
};

enum { EVENT_NONE, EVENT_JUMP, EVENT_MILESTONE, EVENT_CRASH };

// What happened during the frame just drawn.
typedef struct {
    controls held;
    bool jump_pressed; // anew
    bool restart;
    bool overlap; // of the dino's pixels and an obstacle's
} news;

typedef struct {
    unsigned phase : 4;
    unsigned state : 2;
    unsigned event : 2; // for one clock
    unsigned mourning : 7;
    lfsr dice;

    measure speed;
    pace pace;
    dino dino;
    course course;
    score score;
    unsigned high_score : 20; // decimal
    clouds clouds;
    night night;

    unsigned travelled : 13;    // pixels, for scrolling
    unsigned frames : 8;        // for slow animation
    unsigned stride_frames : 3; // into this stride
    unsigned strides : 2;
} game;

static inline void game_clear(game *r)
{
    r->speed = (measure){START_SPEED, 0};
    r->dino = (dino){0};
    r->course = (course){.room = CLEAR_RUN};
    r->score = SCORE_START;
    r->clouds = CLOUDS_START;
    r->night = (night){0};
    r->travelled = 0;
}

// The three states. Returns the phase to go on with.
static inline unsigned game_decide(game *r, news in)
{
    if (in.restart) {
        r->state = INITIAL;
        return PHASE_CLEAR;
    }
    if (r->state == RUNNING && !in.overlap)
        return PHASE_PACE;

    if (r->state == RUNNING) {
        r->state = DEAD;
        r->event = EVENT_CRASH;
        r->mourning = MOURNING_FRAMES;
        r->score.half_blinks = 0;
        if (r->score.points > r->high_score)
            r->high_score = r->score.points;
    } else if (r->state == DEAD && r->mourning != 0) {
        r->mourning--;
    } else if (in.jump_pressed) {
        r->state = RUNNING;
        return PHASE_CLEAR;
    }
    return PHASE_WAIT;
}

static inline void game_move(game *r)
{
    course_scroll(&r->course, r->pace);
    clouds_drift(&r->clouds);
    r->travelled += r->pace.ground;
    r->score.distance = measure_add(r->score.distance, r->speed);
    if (r->speed.whole != TOP_SPEED)
        r->speed.thousandths++;

    bool stride = r->stride_frames == STRIDE_FRAMES - 1;
    r->stride_frames = stride ? 0 : r->stride_frames + 1;
    r->strides += stride;
}

// `in` must hold still from `start` until the phase is PHASE_WAIT again.
static inline void game_tick(game *r, bool start, news in, bool reset)
{
    unsigned phase = r->phase;
    unsigned dice = r->dice.bits;
    bool milestone = r->event == EVENT_MILESTONE;

    // Planning takes a whole new word on every clock. Between plans the dice slip by one bit on
    // each frame without a jump, so the player's own timing picks the course.
    if (phase == PHASE_CLOUDS || phase == PHASE_COURSE)
        lfsr_draw(&r->dice, 16);
    else if (phase == PHASE_DECIDE && !in.held.jump)
        lfsr_step(&r->dice);
    r->event = EVENT_NONE;
    r->phase = phase + 1;

    switch (phase) {
    case PHASE_BOOT:
        r->phase = PHASE_CLEAR;
        break;
    case PHASE_WAIT:
        r->phase = start ? PHASE_DECIDE : PHASE_WAIT;
        break;
    case PHASE_DECIDE:
        r->frames += r->state != DEAD;
        r->phase = game_decide(r, in);
        break;
    case PHASE_CLEAR:
        game_clear(r);
        r->phase = r->state == RUNNING ? PHASE_PACE : PHASE_WAIT;
        break;
    case PHASE_PACE:
        r->pace = pace_at(r->speed);
        break;
    case PHASE_STEER:
        if (dino_steer(&r->dino, in.held, r->pace.ground))
            r->event = EVENT_JUMP;
        break;
    case PHASE_MOVE:
        dino_aim(&r->dino);
        game_move(r);
        break;
    case PHASE_CARRY:
        dino_fly(&r->dino);
        r->speed = measure_carry(r->speed);
        r->score.distance = measure_carry(r->score.distance);
        break;
    case PHASE_SETTLE:
        dino_settle(&r->dino, in.held);
        if (score_count(&r->score))
            r->event = EVENT_MILESTONE;
        break;
    case PHASE_NIGHT:
        night_step(&r->night, milestone);
        break;
    case PHASE_CLOUDS:
        r->phase = clouds_plan(&r->clouds, dice) ? PHASE_COURSE : PHASE_CLOUDS;
        break;
    default:
        r->phase = course_plan(&r->course, r->speed, r->pace, dice) ? PHASE_WAIT : PHASE_COURSE;
        break;
    }

    if (reset)
        *r = (game){0};
}
