// Centipede's hardware: a display, sound and trackball peripheral on a 16-bit Avalon bus. It knows
// no rules; the game is the program in software/.
#include "audio.h"
#include "display.h"
#include "trackball.h"

typedef struct {
    bool reset;
    bool chipselect, read, write;
    unsigned address : 12; // in words
    uint16_t writedata;
    ps2_pins mouse;
    i2c_pins i2c;
    codec_clocks aud;
} centipede_in;

typedef struct {
    uint16_t readdata;
    bool irq;
    vga_pins vga;
    ps2_pins mouse;
    i2c_pins i2c;
    bool aud_dacdat;
} centipede_out;

typedef struct {
    vga_sync sync;
    feet feet;
    sprite_table sprites;
    display display;
    outliner outliner;
    trackball trackball;
    codec_setup codec;
    audio audio;
    bool irq, was_reset;
    uint16_t readdata;
} centipede;

static unsigned status_of(const centipede *r)
{
    return r->irq * STATUS_INTERRUPT | r->feet.shown |
           codec_is_ready(&r->codec) * STATUS_CODEC_READY | r->was_reset * STATUS_WAS_RESET;
}

// No read changes anything, so it does not matter for how many clocks `read` is high.
static uint16_t read_register(const centipede *r, unsigned offset)
{
    const trackball *ball = &r->trackball;
    switch (offset) {
    case REG_STATUS:
        return status_of(r);
    case REG_OUTLINE:
        return r->outliner.solid;
    case REG_BALL_REPLY:
        return ball->replies << 8 | ball->reply;
    case REG_BALL_X:
        return ball->x;
    case REG_BALL_Y:
        return ball->y;
    case REG_BALL_BUTTONS:
        return ball->buttons | ball->clicks << BALL_CLICKS_SHIFT |
               ball->losses << BALL_LOSSES_SHIFT;
    default:
        return 0;
    }
}

centipede_out centipede_tick(centipede *r, centipede_in in)
{
    centipede_out out = {.readdata = r->readdata, .irq = r->irq};
    bus_write bus = {.valid = in.chipselect && in.write, .offset = in.address * 2, in.writedata};
    if (in.chipselect && in.read)
        r->readdata = read_register(r, bus.offset);

    vga_beam beam = vga_sync_tick(&r->sync, in.reset);
    out.vga = display_tick(&r->display, beam, &r->sprites, r->feet.shown, bus);
    sprite_table_tick(&r->sprites, beam, bus);
    feet_tick(&r->feet, beam);
    outliner_tick(&r->outliner, bus);
    out.mouse = trackball_tick(&r->trackball, in.mouse, beam.line_tick, bus);
    out.i2c = codec_setup_tick(&r->codec, in.i2c, beam.line_tick);
    out.aud_dacdat = audio_tick(&r->audio, in.aud, bus);

    bool clears = bus_writes(bus, REG_STATUS);
    r->irq = beam.frame_tick || (r->irq && !clears && !in.reset);
    r->was_reset = in.reset || (r->was_reset && !clears);
    return out;
}
