// @NAME@: a square that four buttons steer over a chequered floor.
//
// The struct `@NAME@` is the flip-flops, and one call of @NAME@_tick is one clock.
#include <porch/vga.h>
#include <stdbool.h>

enum { SIZE = 32, SPEED = 4 }; // pixels, and pixels a frame
enum { X_MAX = VGA_WIDTH - SIZE, Y_MAX = VGA_HEIGHT - SIZE };

typedef struct {
    bool reset;
    bool up, down, left, right;
} @NAME@_in;

typedef struct {
    vga_pins vga;
} @NAME@_out;

typedef struct {
    vga_sync sync;
    unsigned x : 10, y : 10; // the square's top left corner
    vga_output video;
} @NAME@;

const @NAME@ @NAME@_power_on = {.x = X_MAX / 2, .y = Y_MAX / 2};

static unsigned moved(unsigned position, bool less, bool more, unsigned max)
{
    if (less && !more && position > 0)
        return position - SPEED;
    if (more && !less && position < max)
        return position + SPEED;
    return position;
}

@NAME@_out @NAME@_tick(@NAME@ *r, @NAME@_in in)
{
    vga_beam beam = vga_sync_tick(&r->sync, in.reset);

    // Each layer covers those before it. A colour is 0xRGB.
    colour c = (beam.x ^ beam.y) & 32 ? 0x124 : 0x235;
    c = over(c, in_rect(beam.x, beam.y, r->x, r->y, SIZE, SIZE), 0xF80);

    if (in.reset) {
        r->x = X_MAX / 2;
        r->y = Y_MAX / 2;
    } else if (beam.frame_tick) { // once a frame, below the screen, so that nothing tears
        r->x = moved(r->x, in.left, in.right, X_MAX);
        r->y = moved(r->y, in.up, in.down, Y_MAX);
    }
    return (@NAME@_out){.vga = vga_drive(&r->video, beam, c)};
}
