// Table tennis for two, with one button each. First to eleven.
//
//   left, right --> rules --+--> picture --> VGA
//                     ^     +--> 7-segment display
//   sync --> sequencer      +--> tone --> speaker
#include "picture.h"
#include "rules.h"

#include <porch/seg7.h>
#include <porch/sequencer.h>
#include <porch/tone.h>
#include <porch/vga.h>
#include <stdbool.h>

typedef struct {
    bool reset;
    bool left, right;
} pingpong_in;

typedef struct {
    vga_pins vga;
    seg7_pins seg7;
    bool speaker;
} pingpong_out;

typedef struct {
    vga_sync sync;
    sequencer update;
    game game;
    picture picture;
    vga_delay delay1, delay2;
    vga_output video;
    seg7_mux scoreboard;
    tone beeper;
} pingpong;

const pingpong pingpong_power_on = {.game = NEW_GAME};

static tone_note note_for(sound event)
{
    switch (event) {
    case WALL_BEEP:
        return TONE_NOTE(330, 4);
    case PADDLE_BEEP:
        return TONE_NOTE(660, 4);
    case OUT_BEEP:
        return TONE_NOTE(165, 24);
    default:
        return TONE_NONE;
    }
}

pingpong_out pingpong_tick(pingpong *r, pingpong_in in)
{
    pingpong_out out;
    vga_beam beam = vga_sync_tick(&r->sync, in.reset);

    // The picture takes two clocks, so the syncs wait two as well.
    colour pixel = picture_tick(&r->picture, beam, r->game);
    vga_beam late = vga_delay_tick(&r->delay2, vga_delay_tick(&r->delay1, beam));
    out.vga = vga_drive(&r->video, late, pixel);

    unsigned scores = r->game.left_score << 8 | r->game.right_score;
    out.seg7 = seg7_scan(&r->scoreboard, beam.line_tick, seg7_hex(scores));
    out.speaker = tone_tick(&r->beeper, beam, note_for(r->game.sound));

    // The game moves once a frame, in vertical blanking, so nothing tears.
    unsigned step = sequencer_tick(&r->update, beam.frame_tick);
    game_tick(&r->game, in.reset, step, in.left, in.right);
    return out;
}
