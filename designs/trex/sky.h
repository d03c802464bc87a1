// What goes on overhead: drifting clouds, and a night at every 700 points.
#pragma once

#include <porch/vga.h>

enum {
    CLOUDS = 6,
    CLOUD_WIDTH = 46,  // pixels
    CLOUD_GAP = 100,   // at least
    CLOUD_EXTRA = 300, // and at most this much more
    CLOUD_LEVELS = 42,
};

typedef struct {
    bool present;
    unsigned x : 10; // modulo 1024
    unsigned level : 6;
} cloud;

typedef struct {
    cloud queue[CLOUDS]; // the newest first
    unsigned room : 9;   // pixels that must pass before the next one
} clouds;

#define CLOUDS_START                                                                               \
    ((clouds){.queue = {{true, 540, 30}, {true, 290, 2}, {true, 70, 22}}, .room = 120})

// A pixel a frame, at any speed.
static inline void clouds_drift(clouds *r)
{
    for (unsigned i = 0; i < CLOUDS; i++) {
        if (r->queue[i].x / 128 == 6)
            r->queue[i].present = false;
        r->queue[i].x--;
    }
    r->room--;
}

// Adds a cloud if one is due; call it with new dice until it returns true.
static inline bool clouds_plan(clouds *r, unsigned dice)
{
    unsigned extra = dice & 511;
    unsigned level = dice >> 9 & 63;
    if (r->room != 0)
        return true;

    if (extra <= CLOUD_EXTRA && level < CLOUD_LEVELS) {
        for (unsigned i = 1; i < CLOUDS; i++)
            r->queue[CLOUDS - i] = r->queue[CLOUDS - i - 1];
        r->queue[0] = (cloud){.present = true, .x = VGA_WIDTH, .level = level};
        r->room = CLOUD_WIDTH + CLOUD_GAP + extra;
    }
    return false;
}

enum {
    NIGHT_MILESTONES = 7,
    NIGHT_FRAMES = 12 * 60,
    DARKEST = 31, // the light fades by one step a frame
    MOON_PHASES = 7,
};

typedef struct {
    unsigned milestones : 3; // since the last nightfall
    unsigned frames : 10;    // left of this night
    unsigned darkness : 5;
    unsigned moon_phase : 3;
    unsigned drift : 10; // of the moon and stars, in quarters of a pixel
} night;

static inline bool is_dark(night n)
{
    return n.darkness > DARKEST / 2;
}

static inline void night_step(night *r, bool milestone)
{
    r->drift = is_dark(*r) ? r->drift + 1 : 0;
    if (r->frames != 0) {
        r->frames--;
        r->darkness += r->darkness != DARKEST;
    } else if (r->darkness != 0) {
        if (r->darkness == 1)
            r->moon_phase = r->moon_phase == MOON_PHASES - 1 ? 0 : r->moon_phase + 1;
        r->darkness--;
    }

    if (milestone && r->milestones == NIGHT_MILESTONES - 1) {
        r->milestones = 0;
        r->frames = NIGHT_FRAMES;
    } else if (milestone) {
        r->milestones++;
    }
}
