#include "board/ps2_mouse.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    SCALE_1_TO_1 = 0xE6,
    SCALE_2_TO_1 = 0xE7,
    SET_RESOLUTION = 0xE8,
    STATUS = 0xE9,
    STREAM_MODE = 0xEA,
    READ_DATA = 0xEB,
    ECHO_OFF = 0xEC,
    ECHO_ON = 0xEE,
    REMOTE_MODE = 0xF0,
    IDENTIFY = 0xF2,
    SET_RATE = 0xF3,
    REPORTING_ON = 0xF4,
    REPORTING_OFF = 0xF5,
    SET_DEFAULTS = 0xF6,
};
enum { WHEEL_KNOCK = 200 << 16 | 100 << 8 | 80, WHEEL_ID = 3, MOST_QUARTERS = 4 * 255 + 3 };

static void load_defaults(ps2_mouse *m)
{
    m->reporting = m->remote = m->echoing = m->scaled = false;
    m->resolution = 2;
    m->rate = 100;
}

static void reset(ps2_mouse *m)
{
    load_defaults(m);
    m->has_wheel = false;
    m->rates_set = 0;
    m->self_test_end_us = m->wire.time_us + PS2_SELF_TEST_US;
}

void ps2_mouse_init(ps2_mouse *m)
{
    *m = (ps2_mouse){0};
    ps2_wire_init(&m->wire);
    reset(m);
}

static void axis_move(ps2_axis *axis, int counts, unsigned resolution)
{
    if (axis->overflow)
        return;
    int64_t quarters = axis->quarters + (int64_t)counts * (1 << resolution);
    axis->quarters = (int)CLAMP(quarters, -MOST_QUARTERS, MOST_QUARTERS);
    axis->overflow = axis->quarters != quarters;
}

void ps2_mouse_move(ps2_mouse *m, int right, int up)
{
    axis_move(&m->x, right, m->resolution);
    axis_move(&m->y, up, m->resolution);
}

void ps2_mouse_scroll(ps2_mouse *m, int down)
{
    if (m->has_wheel)
        m->wheel = (int)CLAMP((int64_t)m->wheel + down, INT8_MIN, INT8_MAX);
}

void ps2_mouse_button(ps2_mouse *m, unsigned button, bool down)
{
    unsigned buttons = down ? m->buttons | button : m->buttons & ~button;
    if (buttons == m->buttons)
        return;
    m->buttons = buttons;
    if (m->clicks_added - m->clicks_sent == PS2_MOUSE_CLICKS)
        m->clicks_sent++;
    m->clicks[m->clicks_added++ % PS2_MOUSE_CLICKS] = (uint8_t)buttons;
}

// Empties a counter into a packet's byte, and returns its sign and overflow flags placed as X's.
static unsigned axis_report(ps2_axis *axis, bool scaled, uint8_t *byte)
{
    static const int SCALED[] = {0, 1, 1, 3, 6, 9};
    int size = abs(axis->quarters / 4);
    if (scaled)
        size = size < (int)G_N_ELEMENTS(SCALED) ? SCALED[size] : 2 * size;
    bool overflow = axis->overflow || size > PS2_MOUSE_MOST_COUNTS;
    int counts = MIN(size, PS2_MOUSE_MOST_COUNTS) * (axis->quarters < 0 ? -1 : 1);
    *byte = (uint8_t)counts;
    *axis = (ps2_axis){.quarters = axis->quarters % 4};
    return (unsigned)(counts < 0) << 4 | (unsigned)overflow << 6;
}

static size_t make_report(ps2_mouse *m, bool scaled, uint8_t bytes[4])
{
    unsigned buttons = m->clicks_sent != m->clicks_added && !m->remote
                           ? m->clicks[m->clicks_sent++ % PS2_MOUSE_CLICKS]
                           : m->buttons;
    unsigned x_flags = axis_report(&m->x, scaled, &bytes[1]);
    unsigned y_flags = axis_report(&m->y, scaled, &bytes[2]);
    bytes[0] = (uint8_t)(y_flags << 1 | x_flags | 8 | buttons);
    int notches = CLAMP(m->wheel, -8, 7);
    bytes[3] = (uint8_t)notches;
    m->wheel -= notches;
    return m->has_wheel ? 4 : 3;
}

static bool has_news(const ps2_mouse *m)
{
    return m->x.quarters / 4 || m->y.quarters / 4 || m->wheel || m->clicks_sent != m->clicks_added;
}

static void send_next(ps2_mouse *m)
{
    ps2_wire *w = &m->wire;
    bool streaming = m->reporting && !m->remote && !m->echoing && !m->awaiting;
    if (m->self_test_end_us && w->time_us >= m->self_test_end_us) {
        m->self_test_end_us = 0;
        PS2_SEND(w, PS2_SELF_TEST_PASSED, 0);
    } else if (streaming && w->time_us >= m->report_at_us && has_news(m)) {
        uint8_t bytes[4];
        ps2_wire_send(w, bytes, make_report(m, m->scaled, bytes));
        m->report_at_us = w->time_us + (unsigned)G_USEC_PER_SEC / m->rate;
    }
}

static void take_argument(ps2_mouse *m, uint8_t argument)
{
    static const uint8_t RATES[] = {10, 20, 40, 60, 80, 100, 200};
    if (m->awaiting == SET_RESOLUTION && argument <= 3) {
        m->resolution = argument;
    } else if (m->awaiting == SET_RATE && memchr(RATES, argument, sizeof RATES)) {
        m->rate = argument;
        m->rates_set = (m->rates_set << 8 | argument) & 0xFFFFFF;
        m->has_wheel |= m->rates_set == WHEEL_KNOCK;
    } else {
        PS2_SEND(&m->wire, PS2_RESEND);
    }
    m->awaiting = 0;
}

static uint8_t status_flags(const ps2_mouse *m)
{
    bool left = m->buttons & PS2_MOUSE_LEFT, right = m->buttons & PS2_MOUSE_RIGHT;
    bool middle = m->buttons & PS2_MOUSE_MIDDLE;
    return (uint8_t)(m->remote << 6 | m->reporting << 5 | m->scaled << 4 | left << 2 | middle << 1 |
                     right);
}

static void run_command(ps2_mouse *m, uint8_t command)
{
    ps2_wire *w = &m->wire;
    uint8_t reply[5] = {PS2_ACK};
    switch (command) {
    case PS2_RESET:
        reset(m);
        break;
    case SET_DEFAULTS:
        load_defaults(m);
        break;
    case REPORTING_ON:
    case REPORTING_OFF:
        m->reporting = command == REPORTING_ON;
        break;
    case REMOTE_MODE:
    case STREAM_MODE:
        m->remote = command == REMOTE_MODE;
        break;
    case ECHO_ON:
    case ECHO_OFF:
        m->echoing = command == ECHO_ON;
        break;
    case SCALE_1_TO_1:
    case SCALE_2_TO_1:
        m->scaled = command == SCALE_2_TO_1;
        break;
    case SET_RATE:
    case SET_RESOLUTION:
        m->awaiting = command;
        break;
    case IDENTIFY:
        PS2_SEND(w, PS2_ACK, m->has_wheel ? WHEEL_ID : 0);
        break;
    case STATUS:
        PS2_SEND(w, PS2_ACK, status_flags(m), m->resolution, m->rate);
        break;
    case READ_DATA:
        ps2_wire_send(w, reply, 1 + make_report(m, false, reply + 1));
        break;
    default:
        PS2_SEND(w, PS2_RESEND);
    }
}

static void obey(ps2_mouse *m, uint8_t byte)
{
    ps2_wire *w = &m->wire;
    if (m->echoing && byte != PS2_RESET && byte != ECHO_OFF) {
        PS2_SEND(w, byte);
        return;
    }
    if (byte == PS2_RESEND) {
        ps2_wire_send(w, m->last_packet, m->last_length);
        return;
    }
    PS2_SEND(w, PS2_ACK);
    m->self_test_end_us = 0;
    if (m->awaiting && byte != PS2_RESET) {
        take_argument(m, byte);
    } else {
        m->awaiting = 0;
        run_command(m, byte);
    }
    m->x = m->y = (ps2_axis){0};
    m->wheel = 0;
    m->clicks_sent = m->clicks_added;
    if (m->buttons) // a button that is already down is news to a host that has just begun to listen
        m->clicks[m->clicks_added++ % PS2_MOUSE_CLICKS] = (uint8_t)m->buttons;
}

void ps2_mouse_tick(ps2_mouse *m, unsigned host_lines)
{
    ps2_wire *w = &m->wire;
    ps2_event event = ps2_wire_tick(w, host_lines);
    if (event == PS2_BUSY)
        return;
    if (event == PS2_FREE)
        send_next(m);
    else if (event == PS2_COMMAND)
        obey(m, w->received);
    else
        PS2_SEND(w, PS2_RESEND);

    // A report may begin with FE too, but is longer than the request that is never sent again.
    if (w->length > 1 || (w->length == 1 && w->packet[0] != PS2_RESEND)) {
        memcpy(m->last_packet, w->packet, sizeof w->packet);
        m->last_length = w->length;
    }
}
