#include "board/ps2_wire.h"

#include <glib.h>
#include <string.h>

// One bit takes three ticks: data changes or is read, the clock falls, the clock rises.
enum { PHASE_DATA, PHASE_FALL, PHASE_RISE };
enum { SETUP_US = 20, LOW_US = 40, HOLD_US = 20, GAP_US = 100, POLL_US = 1000 };
enum { PARITY_BIT = 9, STOP_BIT = 10, FRAME_BITS = 11 };

void ps2_wire_init(ps2_wire *w)
{
    *w = (ps2_wire){.lines = PS2_RELEASED, .wait_us = POLL_US};
}

void ps2_wire_send(ps2_wire *w, const uint8_t *bytes, size_t count)
{
    g_assert(count <= PS2_PACKET_BYTES);
    memcpy(w->packet, bytes, count);
    w->length = (unsigned)count;
    w->sent = 0;
    w->wait_us = GAP_US;
}

void ps2_wire_inject(ps2_wire *w, ps2_fault fault, unsigned good_bytes)
{
    w->fault = fault;
    w->bytes_before_fault = good_bytes;
}

static ps2_fault fault_of_this_byte(const ps2_wire *w)
{
    return w->bytes_before_fault ? PS2_FAULT_NONE : w->fault;
}

static void finish_byte(ps2_wire *w)
{
    w->sent++;
    if (w->bytes_before_fault)
        w->bytes_before_fault--;
    else
        w->fault = PS2_FAULT_NONE;
}

static void drive(ps2_wire *w, unsigned line, bool high)
{
    w->lines = high ? w->lines | line : w->lines & ~line;
}

static void turn(ps2_wire *w, ps2_direction direction, unsigned wait_us)
{
    w->direction = direction;
    w->lines = PS2_RELEASED;
    w->wait_us = wait_us;
    w->phase = PHASE_DATA;
    w->bit = 0;
    w->was_clear = w->bad_stop = false;
}

static ps2_event tick_idle(ps2_wire *w, unsigned host)
{
    bool was_clear = w->was_clear;
    w->was_clear = host == PS2_RELEASED;
    w->wait_us = w->sent < w->length ? GAP_US : POLL_US;
    if (host == PS2_CLOCK) { // a request to send: data low, and the clock let go
        turn(w, PS2_RECEIVING, GAP_US);
        w->frame = 0;
    } else if (w->sent == w->length) {
        return PS2_FREE;
    } else if (fault_of_this_byte(w) == PS2_FAULT_LOST) {
        finish_byte(w);
    } else if (was_clear && w->was_clear) {
        unsigned byte = w->packet[w->sent];
        bool parity = __builtin_parity(byte) == (fault_of_this_byte(w) == PS2_FAULT_PARITY);
        w->frame = byte << 1 | (unsigned)parity << PARITY_BIT | 1U << STOP_BIT;
        turn(w, PS2_SENDING, SETUP_US);
    }
    return PS2_BUSY;
}

static ps2_event finish_receiving(ps2_wire *w)
{
    bool good = __builtin_parity(w->frame) && !w->bad_stop;
    w->received = (uint8_t)(w->frame >> 1);
    w->length = w->sent = 0;
    turn(w, PS2_IDLE, GAP_US);
    return good ? PS2_COMMAND : PS2_GARBLED;
}

static void receive_bit(ps2_wire *w, bool high)
{
    if (w->bit < STOP_BIT) {
        w->frame |= (unsigned)high << w->bit;
    } else if (high) {
        drive(w, PS2_DATA, false); // the acknowledge
    } else {
        w->bad_stop = true;
        w->bit--; // keep clocking until the host lets go
    }
}

static ps2_event tick_frame(ps2_wire *w, unsigned host)
{
    if (w->bit == FRAME_BITS) {
        if (w->direction == PS2_RECEIVING)
            return finish_receiving(w);
        finish_byte(w);
        turn(w, PS2_IDLE, GAP_US);
    } else if (w->phase == PHASE_RISE) {
        drive(w, PS2_CLOCK, true);
        w->wait_us = HOLD_US;
        w->phase = PHASE_DATA;
        w->bit++;
    } else if (!(host & PS2_CLOCK)) { // inhibited
        if (w->direction == PS2_SENDING && w->bit > 0)
            w->sent = 0;
        turn(w, PS2_IDLE, GAP_US);
    } else if (w->phase == PHASE_FALL) {
        drive(w, PS2_CLOCK, false);
        w->wait_us = LOW_US;
        w->phase = PHASE_RISE;
    } else {
        if (w->direction == PS2_SENDING)
            drive(w, PS2_DATA, w->frame >> w->bit & 1);
        else
            receive_bit(w, host & PS2_DATA);
        w->wait_us = SETUP_US;
        w->phase = PHASE_FALL;
    }
    return PS2_BUSY;
}

ps2_event ps2_wire_tick(ps2_wire *w, unsigned host_lines)
{
    w->time_us += w->wait_us;
    return w->direction == PS2_IDLE ? tick_idle(w, host_lines) : tick_frame(w, host_lines);
}
