// A square that drifts over a blue screen at 640x480, with one classroom mistake for each setting
// of `fault`.
#include <stdbool.h>

enum {
    NONE,
    DEAD_VSYNC,
    GATED_HSYNC,
    NO_BLANKING,
    LONG_LINE,
    WRAPPING_FRAME,
    WIDE_PULSE,
    HIGH_PULSES,
    SWAPPED_PORCHES,
    BLACK,
    MOVES_MID_FRAME,
    UNRESET_SQUARE,
};

typedef struct {
    bool reset;
    unsigned fault : 4;
} faulty_in;

typedef struct {
    bool vga_hs, vga_vs;
    unsigned vga_r : 2, vga_g : 2, vga_b : 2;
} faulty_out;

typedef struct {
    unsigned x : 10, y : 10;
    unsigned square : 8;
    unsigned noise : 15;  // changes on every clock
    unsigned scratch : 8; // follows the square, but is written before it is read
    bool collided;        // set in the picture and read only after it
} faulty;

faulty_out faulty_tick(faulty *r, faulty_in in)
{
    unsigned fault = in.fault, x = r->x, y = r->y;
    unsigned vsync_line = fault == SWAPPED_PORCHES ? 513 : 490;
    bool hsync = x >= 656 && x < 752 + (fault == WIDE_PULSE) && (fault != GATED_HSYNC || y < 480);
    bool vsync = y >= vsync_line && y < vsync_line + 2 && fault != DEAD_VSYNC;
    bool visible = ((x < 640 && y < 480) || fault == NO_BLANKING) && fault != BLACK;
    bool on_square = x - r->scratch < 32 && y - 200 < 100;
    faulty_out out = {
        .vga_hs = hsync == (fault == HIGH_PULSES),
        .vga_vs = vsync == (fault == HIGH_PULSES),
        .vga_r = visible && on_square ? 3 : 0,
        .vga_g = visible && r->noise == 1 ? 3 : 0,
        .vga_b = visible ? 2 : 0,
    };

    bool line_ends = x == 799 + (fault == LONG_LINE);
    if (line_ends && y == (fault == MOVES_MID_FRAME ? 240 : 480))
        r->square = r->square + 1 + r->collided;
    if (line_ends && y - 190 < 120)
        r->scratch = r->square;
    r->collided = y != 0 && (r->collided || (on_square && x == 35));
    r->noise = r->noise + 1;
    r->x = line_ends ? 0 : x + 1;
    if (line_ends)
        r->y = y == 524 && fault != WRAPPING_FRAME ? 0 : y + 1;
    if (in.reset)
        *r = (faulty){.square = fault == UNRESET_SQUARE ? r->square : 0};
    return out;
}
