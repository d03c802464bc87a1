// Breakout on its side: the left wall is six layers of bricks, and the paddle guards the right.
//
//   up, down, serve --> rules --+--> picture --> VGA
//                        ^ |    |       ^
//   sync --> frame_tick -+ +-> brick RAM+
//                               +--> 7-segment display
//                               +--> tune --> speaker
#include "bricks.h"
#include "picture.h"
#include "rules.h"
#include "sounds.h"

#include <porch/seg7.h>
#include <porch/tune.h>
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
    tune beeper;
} breakout;

const breakout breakout_power_on = {.game = NEW_GAME};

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
    unsigned cue = cue_for(r->game.sound, r->game.cell % LAYERS);
    out.speaker = tune_tick(&r->beeper, beam, cue, note_at(r->beeper.place));

    // The game moves once a frame, in vertical blanking, so nothing tears.
    controls held = {in.up, in.down, in.serve};
    game_tick(&r->game, in.reset, beam.frame_tick, held, brick_found);
    return out;
}
