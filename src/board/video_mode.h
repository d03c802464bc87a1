// The standard video modes, and which of them some measured timing is meant to be.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// One direction of a mode, in pixels or in lines.
typedef struct {
    int visible, front_porch, sync, back_porch;
    bool positive; // the sync pulse is high
} video_axis;

typedef struct {
    const char *name;
    double pixel_hz;
    video_axis h, v;
} video_mode;

static inline int video_axis_total(video_axis axis)
{
    return axis.visible + axis.front_porch + axis.sync + axis.back_porch;
}

// What a monitor measured in one frame.
typedef struct {
    int line_clocks, hsync_clocks;
    int lines;        // 0 without vsync
    int vsync_clocks; // 0 until a whole pulse has been seen
    bool hsync_positive, vsync_positive;
    bool partial; // the frame did not begin at a vsync, so it may be short of lines
} video_timing;

typedef struct {
    const video_mode *mode; // the nearest
    bool is_near;           // enough to go by its name
    bool is_scaled;         // a pixel is no whole number of clocks, nor a clock of pixels
    double pixel_clocks;    // clocks a pixel
} video_match;

// `clock_hz` is 0 if unknown.
video_match video_mode_match(const video_timing *timing, double clock_hz);

// The mode that a monitor falls back on.
const video_mode *video_mode_default(void);
