// A PS/2 mouse or trackball with three buttons and a wheel: stream, remote and echo modes, every
// sample rate, resolution and scaling, and the wheel's four-byte packets. After power-on it sends
// its self-test result, unless the host speaks first. Not modelled: five-button mice.
#pragma once

#include "board/ps2_wire.h"

enum { PS2_MOUSE_LEFT = 1, PS2_MOUSE_RIGHT = 2, PS2_MOUSE_MIDDLE = 4 };
enum { PS2_MOUSE_MOST_COUNTS = 255, PS2_MOUSE_CLICKS = 16 };

typedef struct {
    int quarters; // of a count, so that a low resolution loses no slow movement
    bool overflow;
} ps2_axis;

typedef struct {
    ps2_wire wire;
    bool reporting, remote, echoing, scaled, has_wheel;
    uint8_t resolution; // 2 to the power of this is the counts per mm
    uint8_t rate;       // reports a second
    uint32_t rates_set; // the latest in the lowest byte
    uint8_t awaiting;   // the command whose argument comes next, or 0
    uint64_t self_test_end_us, report_at_us;

    ps2_axis x, y;
    int wheel;
    unsigned buttons;
    uint8_t clicks[PS2_MOUSE_CLICKS]; // a ring of button states, so that no click is too short
    unsigned clicks_added, clicks_sent;

    uint8_t last_packet[PS2_PACKET_BYTES];
    unsigned last_length;
} ps2_mouse;

void ps2_mouse_init(ps2_mouse *m);

// Call it `wire.wait_us` after the previous tick; then `wire.lines` is what the mouse drives.
void ps2_mouse_tick(ps2_mouse *m, unsigned host_lines);

// In counts at the default resolution, 4 a mm. More than 255 between two reports overflows.
void ps2_mouse_move(ps2_mouse *m, int right, int up);
void ps2_mouse_scroll(ps2_mouse *m, int down);
void ps2_mouse_button(ps2_mouse *m, unsigned button, bool down);
