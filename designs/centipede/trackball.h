// The trackball: a PS/2 host, and running totals of what its packets say.
//
// The totals are never cleared, so the software takes differences and no count can fall between
// two reads. A pause on the line marks the end of a packet. One that was damaged or short is asked
// for again, once; if that fails too, it counts as lost.
#pragma once

#include "bus.h"
#include <porch/ps2.h>

enum { PACKET_MARK = 0x08, X_SIGN = 0x10, Y_SIGN = 0x20, X_OVERFLOW = 0x40, Y_OVERFLOW = 0x80 };
enum { RESEND_COMMAND = 0xFE, MOST_COUNTS = 255 };

typedef struct {
    ps2_host host;
    bool streaming;
    uint8_t reply, replies;

    unsigned bytes : 2; // of this packet so far
    uint8_t flags, x_byte;
    bool spoilt, resend_due, has_asked_again;

    uint16_t x, y;
    unsigned buttons : 3, clicks : 4, losses : 4;
} trackball;

static inline int axis_counts(uint8_t byte, bool negative, bool overflow)
{
    if (overflow)
        return negative ? -MOST_COUNTS : MOST_COUNTS;
    return negative ? byte - 256 : byte;
}

static inline void packet_take_byte(trackball *r, uint8_t byte)
{
    if (r->bytes == 0) {
        r->flags = byte;
        r->spoilt = !(byte & PACKET_MARK);
    } else if (r->bytes == 1) {
        r->x_byte = byte;
    } else {
        r->x += axis_counts(r->x_byte, r->flags & X_SIGN, r->flags & X_OVERFLOW);
        r->y += axis_counts(byte, r->flags & Y_SIGN, r->flags & Y_OVERFLOW);
        r->clicks += r->flags & ~r->buttons & BALL_LEFT;
        r->buttons = r->flags;
        r->has_asked_again = false;
    }
    r->bytes = r->bytes == 2 ? 0 : r->bytes + 1;
}

static inline void packet_end(trackball *r)
{
    if (r->spoilt || r->bytes != 0) {
        r->resend_due = !r->has_asked_again;
        r->losses += r->has_asked_again;
        r->has_asked_again = !r->has_asked_again;
    }
    r->spoilt = false;
    r->bytes = 0;
}

static inline ps2_pins trackball_tick(trackball *r, ps2_pins wire, bool tick, bus_write bus)
{
    bool commands = bus_writes(bus, REG_BALL_COMMAND);
    ps2_news news = ps2_host_tick(&r->host, wire, tick, commands || r->resend_due,
                                  commands ? bus.data : RESEND_COMMAND);
    r->resend_due = false;
    if (commands) {
        r->replies = 0;
        r->bytes = 0;
        r->spoilt = false;
    } else if (!r->streaming) {
        r->reply = news.received ? news.byte : r->reply;
        r->replies += news.received;
    } else if (news.damaged) {
        r->spoilt = true;
    } else if (news.received && !r->spoilt) {
        packet_take_byte(r, news.byte);
    } else if (news.quiet) {
        packet_end(r);
    }
    if (bus_writes(bus, REG_BALL_STREAM))
        r->streaming = bus.data & 1;
    return news.pins;
}
