// Tiny Tapeout's Gamepad Pmod, with two SNES-style pads.
//
//   clock  ->  100 kHz; the design shifts `data` in on the rising edge
//   data   ->  12 bits of the second pad, then 12 of the first; 1 is pressed, all 1 is no pad
//   latch  ->  high for 10 us after the last bit
//
// It reports a change within 1/600 s, and otherwise once a second. The second pad counts as
// plugged in from the first time one of its buttons is pressed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GAMEPAD_LATCH = 1, GAMEPAD_CLOCK = 2, GAMEPAD_DATA = 4 };
enum { GAMEPAD_PADS = 2, GAMEPAD_BUTTONS = 12 };

typedef struct {
    unsigned lines;
    unsigned wait_us; // until the next tick

    uint32_t held, report; // as they are sent, the first bit highest
    bool second_plugged;
    unsigned step, quiet_polls;
} gamepad;

// "b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r".
const char *gamepad_button_name(unsigned button);

void gamepad_init(gamepad *g);

// Call it `wait_us` after the previous tick.
void gamepad_tick(gamepad *g);

// Pads and buttons count from 0.
void gamepad_button(gamepad *g, unsigned pad, unsigned button, bool down);
