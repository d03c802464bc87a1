// The host's end of a PS/2 cable: bytes from a keyboard or a mouse, and commands to it.
//
//   tick, send, command --> [ 11-bit frames ] <--> clk, data
//                                 +--> received, byte, damaged, quiet
//
// `tick` times the pauses; VGA's line_tick, every 32 us, suits. Not modelled: what the bytes mean.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Open-drain: put a field called `mouse`, or `ps2` for a keyboard, in both of the top's structs.
typedef struct {
    bool clk, data;
} ps2_pins;

enum { PS2_HOST_LISTENING, PS2_HOST_INHIBITING, PS2_HOST_SENDING };
enum {
    PS2_HOST_INHIBIT_TICKS = 5,  // over 100 us
    PS2_HOST_BROKEN_TICKS = 8,   // without a clock: the frame will not be finished
    PS2_HOST_QUIET_TICKS = 63,   // 2 ms: longer than any pause within a packet
    PS2_HOST_ABSENT_TICKS = 511, // 16 ms: nothing answers the request to send
    PS2_HOST_FRAME_BITS = 11,
};

typedef struct {
    unsigned clk_lows : 4, data_lows : 2; // the latest samples; they synchronise and filter
    bool clk_low;
    unsigned mode : 2;
    unsigned frame : 11; // shifts towards bit 0
    unsigned bits : 4;
    unsigned idle_ticks : 9; // since the clock last fell
} ps2_host;

// The flags are high for one clock.
typedef struct {
    ps2_pins pins;
    bool received;
    uint8_t byte;
    bool damaged; // a frame had a wrong start, parity or stop bit, or broke off
    bool quiet;   // the line has been idle for long enough that the next byte starts a packet
} ps2_news;

static inline bool ps2_has_odd_parity(unsigned bits)
{
    bool odd = false;
    for (int i = 0; i < 9; i++)
        odd ^= bits >> i & 1;
    return odd;
}

static inline void ps2_host_shift(ps2_host *r, ps2_news *news, bool data)
{
    r->frame = r->frame >> 1 | (data || r->mode == PS2_HOST_SENDING) << 10;
    r->bits++;
    if (r->bits < PS2_HOST_FRAME_BITS)
        return;
    bool good = (r->frame & 0x401) == 0x400 && ps2_has_odd_parity(r->frame >> 1);
    news->received = r->mode == PS2_HOST_LISTENING && good;
    news->damaged = r->mode == PS2_HOST_LISTENING && !good;
    news->byte = (uint8_t)(r->frame >> 1);
    r->mode = PS2_HOST_LISTENING;
    r->bits = 0;
}

static inline void ps2_host_wait(ps2_host *r, ps2_news *news)
{
    r->idle_ticks++;
    if (r->mode == PS2_HOST_LISTENING) {
        news->damaged = r->idle_ticks == PS2_HOST_BROKEN_TICKS && r->bits != 0;
        news->quiet = r->idle_ticks == PS2_HOST_QUIET_TICKS;
        r->bits = news->damaged ? 0 : r->bits;
    } else if (r->idle_ticks == PS2_HOST_ABSENT_TICKS) {
        r->mode = PS2_HOST_LISTENING;
        r->bits = 0;
    } else if (r->idle_ticks == PS2_HOST_INHIBIT_TICKS + 1) {
        r->mode = PS2_HOST_SENDING;
    }
}

// A pulse on `send` starts a command at once, whatever the line was doing.
static inline ps2_news ps2_host_tick(ps2_host *r, ps2_pins wire, bool tick, bool send,
                                     uint8_t command)
{
    bool inhibits = r->mode == PS2_HOST_INHIBITING;
    bool drives = inhibits ? r->idle_ticks == PS2_HOST_INHIBIT_TICKS : r->mode == PS2_HOST_SENDING;
    ps2_news news = {.pins = {.clk = !inhibits, .data = !drives || r->frame & 1}};

    bool falls = !r->clk_low && r->clk_lows >> 1 == 7;
    if (send) {
        r->mode = PS2_HOST_INHIBITING;
        r->frame = 1 << 10 | !ps2_has_odd_parity(command) << 9 | command << 1;
        r->bits = 0;
        r->idle_ticks = 0;
    } else if (falls && !inhibits) {
        r->idle_ticks = 0;
        ps2_host_shift(r, &news, !(r->data_lows >> 1));
    } else if (tick && r->idle_ticks != PS2_HOST_ABSENT_TICKS) {
        ps2_host_wait(r, &news);
    }
    r->clk_low = falls || (r->clk_low && r->clk_lows >> 1 != 0);
    r->clk_lows = r->clk_lows << 1 | !wire.clk;
    r->data_lows = r->data_lows << 1 | !wire.data;
    return news;
}
