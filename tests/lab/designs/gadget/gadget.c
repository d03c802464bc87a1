// One of every device round a tiny raster, so that a frame costs little: 64x60 pixels of blue, and
// a red bar that `go` moves right by a pixel a frame.
#include <porch/seg7.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool reset, go, beep_n;
    unsigned level : 4;
} gadget_in;

typedef struct {
    bool vga_hs, vga_vs;
    unsigned vga_r : 3, vga_g : 3, vga_b : 2;
    unsigned lamps : 2;
    seg7_pins seg7;
    bool speaker;
} gadget_out;

typedef struct {
    unsigned x : 7, y : 7;
} scan;

typedef struct {
    scan beam;
    uint32_t clocks, go_clocks;
    unsigned bar : 6;
    int8_t falling;
    uint8_t pixel;
    uint8_t log[64];
} gadget;

static bool scan_tick(scan *r, bool reset)
{
    bool line_ends = r->x == 79, frame_ends = line_ends && r->y == 69;
    r->y = reset || frame_ends ? 0 : r->y + line_ends;
    r->x = reset || line_ends ? 0 : r->x + 1;
    return line_ends && r->y == 60;
}

static uint8_t paint(unsigned x, unsigned y, unsigned bar)
{
    if (x >= 64 || y >= 60)
        return 0;
    if (x == bar)
        return 0xE0; // the bar
    return 0x02;
}

gadget_out gadget_tick(gadget *r, gadget_in in)
{
    unsigned digit = r->clocks >> 6 & 3;
    gadget_out out = {
        .vga_hs = r->beam.x < 68 || r->beam.x >= 74,
        .vga_vs = r->beam.y < 63 || r->beam.y >= 65,
        .vga_r = r->pixel >> 5,
        .vga_g = r->pixel >> 2,
        .vga_b = r->pixel,
        .lamps = ((r->clocks & 15) < in.level) << 1 | in.go,
        .seg7 = {(seg7_hex(r->bar << 8 | in.level) | 0x800000) >> 8 * digit, 1U << digit},
        .speaker = !in.beep_n && r->clocks >> 8 & 1,
    };
    r->pixel = paint(r->beam.x, r->beam.y, r->bar);
    if (scan_tick(&r->beam, in.reset)) {
        r->bar = r->bar + in.go;
        r->falling = (int8_t)(r->falling - 1);
        r->log[r->bar] = in.level;
    }
    r->clocks = in.reset ? 0 : r->clocks + 1;
    r->go_clocks += in.go;
    return out;
}
