// A PS/2 keyboard that sends scan-code set 2, repeats the last key held and obeys the host's
// commands. It starts as one that was powered before the FPGA was configured: scanning, and with
// its self-test result long sent. Not modelled: sets 1 and 3, and the fake shift codes that real
// keyboards put round Print Screen and the arrow keys.
#pragma once

#include "board/ps2_keys.h"
#include "board/ps2_wire.h"

enum { PS2_KEYBOARD_STROKES = 256 };

typedef struct {
    uint16_t code;
    bool down;
} ps2_stroke;

typedef struct {
    ps2_wire wire;
    unsigned leds; // bit 0 Scroll Lock, 1 Num Lock, 2 Caps Lock

    bool scanning;
    uint8_t typematic;         // the repeat delay and rate, as the host's F3 command gives them
    uint8_t awaiting;          // the command whose argument comes next, or 0
    uint8_t last_byte;         // for a resend
    uint64_t self_test_end_us; // 0 if none runs

    ps2_stroke strokes[PS2_KEYBOARD_STROKES]; // a ring
    unsigned strokes_added, strokes_sent;
    bool sending_stroke;
    uint16_t repeating; // the code of the key, or 0
    uint64_t repeat_at_us;
} ps2_keyboard;

void ps2_keyboard_init(ps2_keyboard *k);

// Call it `wire.wait_us` after the previous tick; then `wire.lines` is what the keyboard drives.
void ps2_keyboard_tick(ps2_keyboard *k, unsigned host_lines);

// Presses or releases a key. False if so many strokes wait to be sent that this one is dropped.
bool ps2_keyboard_key(ps2_keyboard *k, const ps2_key *key, bool down);
