// Pong, for two players, one or none. First to eleven.
//
//   buttons --> rules --> picture --> VGA
//                 ^          ^
//   sync --> sequencer     beam
#include "picture.h"
#include "rules.h"

#include <porch/sequencer.h>
#include <porch/vga.h>
#include <stdbool.h>

typedef struct {
    bool reset;
    bool left_up, left_down, right_up, right_down, serve;
    unsigned background : 4; // 0 to 7 are the 3-bit colours; from 8 on it is a dithered grey
} pong_in;

typedef struct {
    vga_pins vga;
} pong_out;

typedef struct {
    vga_sync sync;
    sequencer update;
    game game;
    picture picture;
    vga_delay delay1, delay2;
    vga_output video;
} pong;

const pong pong_power_on = {.game = NEW_GAME};

pong_out pong_tick(pong *r, pong_in in)
{
    vga_beam beam = vga_sync_tick(&r->sync, in.reset);

    // The picture takes two clocks, so the syncs wait two as well.
    colour pixel = picture_tick(&r->picture, beam, r->game, in.background);
    vga_beam late = vga_delay_tick(&r->delay2, vga_delay_tick(&r->delay1, beam));

    // The game moves once a frame, in vertical blanking, so nothing tears.
    unsigned step = sequencer_tick(&r->update, beam.frame_tick);
    controls held = {{in.left_up, in.left_down}, {in.right_up, in.right_down}, in.serve};
    game_tick(&r->game, in.reset, step, held);

    return (pong_out){.vga = vga_drive(&r->video, late, pixel)};
}
