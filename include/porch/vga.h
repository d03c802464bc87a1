// VGA: the sync generator, a delay for pipelined pictures, and the output register.
//
//   start, reset --> vga_sync --beam--> vga_delay --> ... --> vga_output --> hs, vs, r, g, b
//                               |                                 ^
//                               +--> picture, stage by stage -----+ colour
//
// The beam says which pixel to draw. For every register between the beam and the colour, pass the
// beam through one vga_delay, and colour and sync reach the pins together.
//
// One clock is one pixel. Not modelled: interlace, and more than 2048 clocks a line or lines a
// frame.
#pragma once

#include <porch/colour.h>
#include <stdbool.h>

enum { VGA_WIDTH = 640, VGA_HEIGHT = 480 }; // pixels, in the default mode

// One direction of a mode, in pixels or in lines, in the order in which the beam meets them.
typedef struct {
    unsigned visible, front_porch, sync, back_porch;
    bool positive; // the sync pulse is high
} vga_axis;

typedef struct {
    vga_axis h, v;
} vga_timing;

// 60 Hz from 25.175 MHz, and 60 Hz from 40 MHz.
#define VGA_640X480 ((vga_timing){{640, 16, 96, 48, false}, {480, 10, 2, 33, false}})
#define VGA_800X600 ((vga_timing){{800, 40, 128, 88, true}, {600, 1, 4, 23, true}})

typedef struct {
    unsigned x : 11, y : 11; // from the top left pixel; both count on through the blanking
    bool video_on;           // (x, y) is on the screen
    bool v_blank;            // y is below the screen
    bool hs_low, vs_low;     // the sync pins, inverted so that they power up high
    bool line_tick;          // the last clock of every line
    bool frame_tick;         // once a frame: the last clock of the first line below the screen
} vga_beam;

typedef struct {
    unsigned x : 11, y : 11;
} vga_sync;

static inline unsigned vga_axis_last(vga_axis axis)
{
    return axis.visible + axis.front_porch + axis.sync + axis.back_porch - 1;
}

static inline bool vga_axis_in_sync(vga_axis axis, unsigned count)
{
    unsigned first = axis.visible + axis.front_porch;
    return count >= first && count < first + axis.sync;
}

// The sync generator for any mode. Without `start` the counters wait, the picture is blank and
// there are no pulses; `reset` also returns the counters to the top left pixel.
static inline vga_beam vga_sync_run(vga_sync *r, vga_timing mode, bool start, bool reset)
{
    bool running = start && !reset;
    bool line_tick = running && r->x == vga_axis_last(mode.h);
    vga_beam beam = {
        .x = r->x,
        .y = r->y,
        .video_on = running && r->x < mode.h.visible && r->y < mode.v.visible,
        .v_blank = r->y >= mode.v.visible,
        .hs_low = (running && vga_axis_in_sync(mode.h, r->x)) != mode.h.positive,
        .vs_low = (running && vga_axis_in_sync(mode.v, r->y)) != mode.v.positive,
        .line_tick = line_tick,
        .frame_tick = line_tick && r->y == mode.v.visible,
    };

    if (reset) {
        r->x = 0;
        r->y = 0;
    } else if (line_tick) {
        r->x = 0;
        r->y = r->y == vga_axis_last(mode.v) ? 0 : r->y + 1;
    } else if (start) {
        r->x = r->x + 1;
    }
    return beam;
}

// 640x480, always started: a mod-800 and a mod-525 counter, hsync low for x = 656..751.
static inline vga_beam vga_sync_tick(vga_sync *r, bool reset)
{
    return vga_sync_run(r, VGA_640X480, true, reset);
}

typedef struct {
    vga_beam beam;
} vga_delay;

// The beam of one clock ago. Fields that nothing reads cost no flip-flops.
static inline vga_beam vga_delay_tick(vga_delay *r, vga_beam beam)
{
    vga_beam earlier = r->beam;
    r->beam = beam;
    return earlier;
}

// Name the port `vga`, and the pins are vga_hs, vga_vs, vga_r, vga_g and vga_b.
typedef struct {
    bool hs, vs;
    unsigned r : 4, g : 4, b : 4;
} vga_pins;

typedef struct {
    bool hs_low, vs_low;
    colour pixel : 12;
} vga_output;

// Registers sync and colour together, so the pins never glitch, and blanks the colour off screen.
static inline vga_pins vga_drive(vga_output *r, vga_beam beam, colour pixel)
{
    vga_pins pins = {
        .hs = !r->hs_low,
        .vs = !r->vs_low,
        .r = r->pixel >> 8,
        .g = r->pixel >> 4 & 0xF,
        .b = r->pixel & 0xF,
    };
    r->hs_low = beam.hs_low;
    r->vs_low = beam.vs_low;
    r->pixel = beam.video_on ? pixel : BLACK;
    return pins;
}
