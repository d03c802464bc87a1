// A design with every serial device: it keeps the latest bytes from a keyboard and a mouse, echoes
// its UART, and shows the game pads' report on LEDs.
#include <stdbool.h>
#include <stdint.h>

enum { INHIBIT_CLOCKS = 150, REPORTING_ON_FRAME = 0x2F4 << 1 };

typedef struct {
    bool ps2_clk, ps2_data, mouse_clk, mouse_data, uart_rx, pad_latch, pad_clk, pad_data;
} wires_in;

typedef struct {
    bool mouse_clk, mouse_data, uart_tx;
    unsigned pads : 24;
} wires_out;

typedef struct {
    bool clock;
    unsigned frame : 11, bits : 4, bad_frames : 4;
    uint32_t bytes; // the latest lowest
} listener;

typedef struct {
    listener keyboard, mouse;
    unsigned inhibited : 8, edges : 4;
    bool mouse_clk, pad_clk, uart_low;
    unsigned shifted : 24, report : 24;
} wires;

static void listen(listener *r, bool clock, bool data)
{
    if (r->clock && !clock) {
        r->frame = r->frame >> 1 | (unsigned)data << 10;
        r->bits++;
    } else if (r->bits == 11) {
        bool odd = false;
        for (int bit = 1; bit <= 9; bit++)
            odd ^= r->frame >> bit & 1;
        r->bad_frames += !odd;
        r->bytes = r->bytes << 8 | (r->frame >> 1 & 0xFF);
        r->bits = 0;
    }
    r->clock = clock;
}

wires_out wires_tick(wires *r, wires_in in)
{
    bool asking = r->inhibited == INHIBIT_CLOCKS;
    wires_out out = {.mouse_clk = asking,
                     .mouse_data = !asking || r->edges > 10 || (REPORTING_ON_FRAME >> r->edges & 1),
                     .uart_tx = !r->uart_low,
                     .pads = r->report};
    if (!asking)
        r->inhibited++;
    else if (r->edges > 10)
        listen(&r->mouse, in.mouse_clk, in.mouse_data);
    else if (r->mouse_clk && !in.mouse_clk)
        r->edges++;
    r->mouse_clk = in.mouse_clk;
    listen(&r->keyboard, in.ps2_clk, in.ps2_data);

    r->uart_low = !in.uart_rx;
    if (in.pad_clk && !r->pad_clk)
        r->shifted = r->shifted << 1 | in.pad_data;
    if (in.pad_latch)
        r->report = r->shifted;
    r->pad_clk = in.pad_clk;
    return out;
}
