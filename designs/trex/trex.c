// T-Rex: run through the desert, jump the cacti and duck the birds, for as long as you can.
#include "game.h"
#include "picture.h"
#include "sounds.h"
#include <porch/debounce.h>
#include <porch/seg7.h>

typedef struct {
    bool reset;
    bool jump, duck, restart;
} trex_in;

typedef struct {
    bool initial, running, dead;
} state_leds;

typedef struct {
    vga_pins vga;
    state_leds led;
    seg7_pins seg7;
    bool speaker;
} trex_out;

// Gathers a frame's news, so that even a tap of one clock on jump or restart is not missed.
typedef struct {
    press jump, restart;
    news gathering, last_frame;
} reporter;

static news reporter_tick(reporter *r, trex_in in, bool overlap, bool frame_tick)
{
    news last_frame = r->last_frame;
    bool jump_pressed = press_tick(&r->jump, in.jump);
    bool restart_pressed = press_tick(&r->restart, in.restart);
    if (frame_tick) {
        r->last_frame = r->gathering;
        r->last_frame.held = (controls){in.jump || r->gathering.jump_pressed, in.duck};
        r->gathering = (news){0};
    }
    r->gathering.jump_pressed |= jump_pressed;
    r->gathering.restart |= restart_pressed;
    r->gathering.overlap |= overlap;
    if (in.reset)
        r->gathering = (news){0};
    return last_frame;
}

typedef struct {
    vga_sync sync;
    reporter reporter;
    game game;
    picture picture;
    seg7_mux display;
    tune sounds;
} trex;

trex_out trex_tick(trex *r, trex_in in)
{
    vga_beam beam = vga_sync_tick(&r->sync, in.reset);
    news last_frame = reporter_tick(&r->reporter, in, r->picture.overlap, beam.frame_tick);

    unsigned state = r->game.state;
    trex_out out = {.led = {state == INITIAL, state == RUNNING, state == DEAD}};
    out.vga = picture_draw(&r->picture, beam, &r->game);
    out.seg7 = seg7_scan(&r->display, beam.line_tick, seg7_hex(r->game.score.points));
    out.speaker = sounds_tick(&r->sounds, beam, r->game.event);

    game_tick(&r->game, beam.frame_tick, last_frame, in.reset);
    return out;
}
