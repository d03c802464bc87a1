#include "board/gamepad.h"

enum { REPORT_BITS = GAMEPAD_PADS * GAMEPAD_BUTTONS, NO_SECOND_PAD = 0xFFF << GAMEPAD_BUTTONS };
enum { HALF_BIT_US = 5, LATCH_US = 10, POLL_US = 1667, MOST_QUIET_POLLS = 590 };
enum { LATCH_STEP = 2 * REPORT_BITS, LAST_STEP = LATCH_STEP + 1 };

const char *gamepad_button_name(unsigned button)
{
    static const char *const NAMES[GAMEPAD_BUTTONS] = {
        "b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r"};
    return NAMES[button];
}

void gamepad_init(gamepad *g)
{
    *g = (gamepad){.wait_us = POLL_US};
}

void gamepad_button(gamepad *g, unsigned pad, unsigned button, bool down)
{
    uint32_t bit = 1U << ((pad + 1) * GAMEPAD_BUTTONS - 1 - button);
    g->held = down ? g->held | bit : g->held & ~bit;
    g->second_plugged |= pad == 1;
}

void gamepad_tick(gamepad *g)
{
    if (g->step == 0) {
        uint32_t report = g->second_plugged ? g->held : g->held | NO_SECOND_PAD;
        if (report == g->report && ++g->quiet_polls < MOST_QUIET_POLLS)
            return;
        g->report = report;
        g->quiet_polls = 0;
    }
    if (g->step < LATCH_STEP) {
        bool bit = g->report >> (REPORT_BITS - 1 - g->step / 2) & 1;
        g->lines = (bit ? GAMEPAD_DATA : 0U) | (g->step % 2 ? GAMEPAD_CLOCK : 0U);
        g->wait_us = HALF_BIT_US;
    } else {
        g->lines = g->step == LATCH_STEP ? GAMEPAD_LATCH : 0;
        g->wait_us = g->step == LATCH_STEP ? LATCH_US : POLL_US;
    }
    g->step = g->step == LAST_STEP ? 0 : g->step + 1;
}
