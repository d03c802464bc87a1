// The devices on serial wires, and what a front end reads from them.
#pragma once

#include "board/uart.h"
#include "lab/device.h"

// Controls "key.a", "key.space" and so on.
extern const device_kind device_keyboard;

// Controls "mouse.left", "mouse.right", "mouse.middle", and "fire" for the left button too.
extern const device_kind device_mouse;

// Controls "pad1.up", "pad2.start" and so on.
extern const device_kind device_gamepad;

extern const device_kind device_uart;

// What the design has sent, and the cable's baud rate. NULL if the board has no UART.
const uart_receiver *device_uart_received(const lab *l, double *baud);

// Why the baud rate seems wrong, or NULL if it does not. The caller frees it.
char *device_uart_doubt(const lab *l);

// The clock at which a tick is due that comes `wait_us` after `clock`.
static inline uint64_t device_tick_clock(const lab *l, uint64_t clock, unsigned wait_us)
{
    uint64_t clocks = (uint64_t)(lab_clock_hz(l) * wait_us / G_USEC_PER_SEC + 0.5);
    return clock + MAX(clocks, 1);
}

static inline void device_add_button(lab *l, const char *name, const char *label, unsigned id)
{
    lab_control control = {.name = g_intern_string(name),
                           .label = g_intern_string(label),
                           .kind = LAB_BUTTON,
                           .width = 1};
    device_add_control(l, control, id);
}
