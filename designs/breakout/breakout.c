// Breakout on its side: the left wall is six layers of bricks, and the paddle guards the right.
//
//   up, down, serve --> rules --+--> picture --> VGA
//                        ^ |    |       ^
//   sync --> frame_tick -+ +-> brick RAM+
//                               +--> 7-segment display
//                               +--> tone --> speaker
#include "bricks.h"
#include "picture.h"
#include "rules.h"

#include <porch/seg7.h>
#include <porch/tone.h>
#include <porch/vga.h>
#include <stdbool.h>

typedef struct {
    bool reset;
    bool up, down, serve;
} breakout_in;

typedef struct {
    vga_pins vga;
    seg7_pins seg7;
    bool speaker;
} breakout_out;

typedef struct {
    vga_sync sync;
    game game;
    bricks bricks;
    picture picture;
    vga_delay delay1, delay2;
    vga_output video;
    seg7_mux scoreboard;
    tone beeper;
} breakout;

const breakout breakout_power_on = {.game = NEW_GAME};

// A pentatonic scale that climbs as the ball digs in.
static tone_note brick_note(unsigned layer)
{
    switch (layer) {
    case 0:
        return TONE_NOTE(880, 5);
    case 1:
        return TONE_NOTE(784, 5);
    case 2:
        return TONE_NOTE(659, 5);
    case 3:
        return TONE_NOTE(587, 5);
    case 4:
        return TONE_NOTE(523, 5);
    default:
        return TONE_NOTE(440, 5);
    }
}

static tone_note note_for(sound event, unsigned layer)
{
    switch (event) {
    case WALL_BEEP:
        return TONE_NOTE(220, 3);
    case PADDLE_BEEP:
        return TONE_NOTE(330, 4);
    case BRICK_BEEP:
        return brick_note(layer);
    case LOST_BEEP:
        return TONE_NOTE(110, 30);
    case CLEARED_BEEP:
        return TONE_NOTE(1047, 30);
    default:
        return TONE_NONE;
    }
}

breakout_out breakout_tick(breakout *r, breakout_in in)
{
    breakout_out out;
    vga_beam beam = vga_sync_tick(&r->sync, in.reset);

    bool brick_found = r->bricks.found;
    bricks_tick(&r->bricks, share_bricks(r->game, brick_found, cell_at(beam.x, beam.y)));

    // The picture takes two clocks, so the syncs wait two as well.
    colour pixel = picture_tick(&r->picture, beam, r->game, brick_found);
    vga_beam late = vga_delay_tick(&r->delay2, vga_delay_tick(&r->delay1, beam));
    out.vga = vga_drive(&r->video, late, pixel);

    out.seg7 = seg7_scan(&r->scoreboard, beam.line_tick, seg7_hex(r->game.score));
    out.speaker = tone_tick(&r->beeper, beam, note_for(r->game.sound, r->game.cell % LAYERS));

    // The game moves once a frame, in vertical blanking, so nothing tears.
    controls held = {in.up, in.down, in.serve};
    game_tick(&r->game, in.reset, beam.frame_tick, held, brick_found);
    return out;
}
