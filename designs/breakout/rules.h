// Breakout's rules, as a small processor that runs once a frame.
//
//   a new wall:     PLAN --> LAY, for each cell
//   every frame:    IDLE --> STEER --> REFEREE, and then, with a ball in play, 10 to 22 moves
//   a move:         AIM --> two corners --> SETTLE
//   a corner:       PROBE --> FETCH --> STRIKE --> TALLY
//
// The ball moves one pixel along one axis at a time, and looks at the two corners ahead before it
// does. However fast it goes, it can neither jump over a brick nor end up inside one.
#pragma once

#include "bricks.h"

#include <porch/colour.h>
#include <porch/decimal.h>
#include <porch/vga.h>
#include <stdbool.h>

enum { // pixels; a position is a top left corner
    FIELD_LEFT = 16,
    FIELD_TOP = 64,
    FIELD_BOTTOM = 448,
    PADDLE_X = 608,
    PADDLE_WIDTH = 8,
    PADDLE_HEIGHT = 64,
    PADDLE_Y_MAX = FIELD_BOTTOM - PADDLE_HEIGHT,
    PADDLE_Y_START = (FIELD_TOP + PADDLE_Y_MAX) / 2,
    PADDLE_SPEED = 5, // a frame
    BALL_SIZE = 8,
    BALL_X_MAX = VGA_WIDTH - BALL_SIZE,
    REST_X = PADDLE_X - BALL_SIZE, // where the ball waits, from the paddle's top
    REST_Y = (PADDLE_HEIGHT - BALL_SIZE) / 2,
    CONTACT_HEIGHT = PADDLE_HEIGHT + BALL_SIZE,
};

// Pixels a frame: the first serve's speed, and the most that levels and a rally add to it.
enum { FIRST_SPEED = 5, LEVEL_BOOST_MAX = 3, RETURNS_MAX = 15, RETURNS_A_BOOST = 4 };
enum { FIRST_LIVES = 3, LIVES_MAX = 5, SCORE_DIGITS = 4, LEVEL_DIGITS = 2 };
enum { SERVE_SLOPE = 2, FLASH_FRAMES = 5 };

typedef struct {
    bool up, down, serve;
} controls;

typedef struct {
    unsigned x : 10, y : 9;
    bool right, down;
    unsigned slope : 3;                    // 0 is nearly level, 4 is steepest
    unsigned x_eighths : 3, y_eighths : 3; // of a pixel, saved up towards the next move
    unsigned returns : 4;                  // since the serve
} ball;

// The one-pixel move in hand.
typedef struct {
    unsigned left : 5;      // moves still to try in this frame; odd ones are vertical
    bool due;               // a whole pixel has been saved up
    bool far_corner;        // which of the two leading corners
    unsigned x : 10, y : 9; // the pixel ahead of that corner
    bool in_reach;          // of the bricks
    bool blocked;
    signed reach : 10; // the ball's bottom edge, from the paddle's top
    bool on_paddle;
} move;

typedef enum { PLAN, LAY, IDLE, STEER, REFEREE, AIM, PROBE, FETCH, STRIKE, TALLY, SETTLE } step;
typedef enum { TITLE, NEXT_LEVEL, NEXT_BALL, PLAYING, OVER } phase;
typedef enum { SILENCE, WALL_BEEP, PADDLE_BEEP, BRICK_BEEP, LOST_BEEP, CLEARED_BEEP } sound;

typedef struct {
    step step : 4;
    phase phase : 3;
    unsigned paddle_y : 9;
    ball ball;
    move move;
    unsigned cell : 7;  // being laid, or the last one broken
    bool planned;       // the layout has a brick there
    unsigned flash : 3; // frames for which the broken brick still glows
    unsigned bricks_left : 7;
    unsigned owed : 3;                         // points not yet counted
    unsigned score : 16, best : 16, level : 8; // decimal digits
    unsigned layout : 2, level_boost : 2, lives : 3;
    bool serve_spent; // this press of serve has been used, so let go first
    sound sound : 3;  // for one clock
} game;

// clang-format off
#define NEW_GAME {                                                                                 \
    .paddle_y = PADDLE_Y_START,                                                                    \
    .ball = {.x = REST_X, .y = PADDLE_Y_START + REST_Y},                                           \
    .level = 1,                                                                                    \
    .lives = FIRST_LIVES,                                                                          \
}
// clang-format on

_Static_assert((PADDLE_Y_START - FIELD_TOP) % PADDLE_SPEED == 0, "the paddle overshoots an end");

static inline bool vertical(move m)
{
    return m.left % 2;
}

// The RAM's port: the rules' while they need it, and otherwise the beam's.
static inline bricks_port share_bricks(game g, bool found, unsigned beam_cell)
{
    if (g.step == LAY)
        return (bricks_port){.cell = g.cell, .write = true, .brick = g.planned};
    if (g.step == FETCH || g.step == STRIKE)
        return (bricks_port){.cell = cell_at(g.move.x, g.move.y),
                             .write = g.step == STRIKE && g.move.in_reach && found};
    return (bricks_port){.cell = beam_cell};
}

static inline step lay(game *r)
{
    bool last = r->cell == CELLS - 1;
    r->bricks_left = r->bricks_left + r->planned;
    r->cell = r->cell + 1;
    return last ? IDLE : PLAN;
}

static inline step build_wall(game *r, phase next)
{
    r->phase = next;
    r->cell = 0;
    r->flash = 0;
    r->bricks_left = 0;
    return PLAN;
}

static inline step steer(game *r, controls held)
{
    bool at_the_end = r->paddle_y == (held.down ? PADDLE_Y_MAX : FIELD_TOP);
    if (held.up != held.down && !at_the_end)
        r->paddle_y = r->paddle_y + (held.down ? PADDLE_SPEED : -PADDLE_SPEED);
    if (r->flash != 0)
        r->flash = r->flash - 1;
    return REFEREE;
}

static inline step next_level(game *r)
{
    if (r->level != decimal_max(LEVEL_DIGITS))
        r->level = decimal_increment(r->level, LEVEL_DIGITS);
    if (r->level_boost != LEVEL_BOOST_MAX)
        r->level_boost = r->level_boost + 1;
    if (r->lives != LIVES_MAX)
        r->lives = r->lives + 1;
    r->layout = r->layout + 1;
    r->sound = CLEARED_BEEP;
    return build_wall(r, NEXT_LEVEL);
}

static inline step lose_ball(game *r)
{
    r->phase = r->lives == 1 ? OVER : NEXT_BALL;
    r->serve_spent = r->lives == 1;
    r->lives = r->lives - 1;
    r->sound = LOST_BEEP;
    return IDLE;
}

static inline step start_again(game *r)
{
    r->score = 0;
    r->level = 1;
    r->layout = 0;
    r->level_boost = 0;
    r->lives = FIRST_LIVES;
    r->serve_spent = true;
    return build_wall(r, TITLE);
}

// The ball rides on the paddle, and is served towards the middle of the wall.
static inline void ball_rest(ball *r, unsigned paddle_y)
{
    *r = (ball){.x = REST_X,
                .y = paddle_y + REST_Y,
                .down = paddle_y < PADDLE_Y_START,
                .slope = SERVE_SLOPE};
}

static inline step referee(game *r, bool serve)
{
    if (r->phase == PLAYING) {
        unsigned speed = FIRST_SPEED + r->level_boost + r->ball.returns / RETURNS_A_BOOST;
        r->move.left = 2 * speed;
        if (r->bricks_left != 0 && r->ball.x != BALL_X_MAX)
            return AIM;
        ball_rest(&r->ball, r->paddle_y);
        return r->bricks_left == 0 ? next_level(r) : lose_ball(r);
    }

    ball_rest(&r->ball, r->paddle_y);
    r->serve_spent = r->serve_spent && serve;
    if (!serve || r->serve_spent)
        return IDLE;
    if (r->phase == OVER)
        return start_again(r);
    r->phase = PLAYING;
    r->sound = PADDLE_BEEP;
    return IDLE;
}

// Each slope is about eight eighths long, and none is level or upright: the ball never sticks.
static inline step aim(game *r)
{
    const unsigned char across[8] = {8, 8, 7, 6, 5}, along[8] = {1, 2, 4, 5, 6};
    unsigned x_saved = r->ball.x_eighths + across[r->ball.slope];
    unsigned y_saved = r->ball.y_eighths + along[r->ball.slope];
    if (vertical(r->move))
        r->ball.y_eighths = y_saved;
    else
        r->ball.x_eighths = x_saved;

    r->move.due = (vertical(r->move) ? y_saved : x_saved) >> 3 & 1;
    r->move.reach = r->ball.y + BALL_SIZE - r->paddle_y;
    r->move.far_corner = false;
    r->move.blocked = false;
    return PROBE;
}

static inline step probe(move *r, ball b)
{
    int beside = r->far_corner ? BALL_SIZE - 1 : 0;
    r->x = b.x + (vertical(*r) ? beside : b.right ? BALL_SIZE : -1);
    r->y = b.y + (!vertical(*r) ? beside : b.down ? BALL_SIZE : -1);
    return r->due ? FETCH : SETTLE;
}

// While the RAM looks up the brick, test everything else that could be in the way.
static inline step fetch(game *r)
{
    move *m = &r->move;
    m->in_reach = among_bricks(m->x);
    m->on_paddle = !vertical(*m) && r->ball.right &&
                   m->x / PADDLE_WIDTH == PADDLE_X / PADDLE_WIDTH && m->reach > 0 &&
                   m->reach < CONTACT_HEIGHT;
    if (m->x < FIELD_LEFT || m->y < FIELD_TOP || m->y >= FIELD_BOTTOM) {
        m->blocked = true;
        r->sound = WALL_BEEP;
    }
    return STRIKE;
}

// The deeper the layer, the more it is worth: 1 at the front, 6 at the back.
static inline step strike(game *r, bool found)
{
    if (r->move.in_reach && found) {
        r->move.blocked = true;
        r->bricks_left = r->bricks_left - 1;
        r->owed = LAYERS_USED - layer_at(r->move.x);
        r->cell = cell_at(r->move.x, r->move.y);
        r->flash = FLASH_FRAMES;
        r->sound = BRICK_BEEP;
    }
    return TALLY;
}

// A point a clock: a decimal counter is far smaller and quicker than a decimal adder.
static inline step tally(game *r)
{
    if (r->owed != 0) {
        r->owed = r->owed - 1;
        if (r->score != decimal_max(SCORE_DIGITS)) {
            bool leading = r->best == r->score;
            r->score = decimal_increment(r->score, SCORE_DIGITS);
            r->best = leading ? r->score : r->best;
        }
        return TALLY;
    }
    r->move.far_corner = !r->move.far_corner;
    return r->move.far_corner ? PROBE : SETTLE;
}

// The paddle aims the ball: away from its middle, and the more steeply the further out it hits.
static inline void ball_return(ball *r, unsigned reach)
{
    const unsigned char slopes[16] = {4, 3, 2, 1, 0, 1, 2, 3, 4};
    r->right = false;
    r->down = reach >= CONTACT_HEIGHT / 2;
    r->slope = slopes[reach / 8];
    if (r->returns != RETURNS_MAX)
        r->returns = r->returns + 1;
}

static inline void ball_advance(ball *r, move m)
{
    if (vertical(m) && m.blocked)
        r->down = !r->down;
    else if (vertical(m))
        r->y = r->y + (r->down ? 1 : -1);
    else if (m.blocked)
        r->right = !r->right;
    else
        r->x = r->x + (r->right ? 1 : -1);
}

static inline step settle(game *r)
{
    bool gone = r->ball.x == BALL_X_MAX; // it stays at the edge for the referee to see
    if (r->move.due && r->move.on_paddle) {
        ball_return(&r->ball, r->move.reach & 0x7F);
        r->sound = PADDLE_BEEP;
    } else if (r->move.due && !gone) {
        ball_advance(&r->ball, r->move);
    }
    bool last = r->move.left == 1;
    r->move.left = r->move.left - 1;
    return last ? IDLE : AIM;
}

static inline step run_step(game *r, bool frame_tick, controls held, bool found)
{
    switch (r->step) {
    case PLAN:
        r->planned = layout_has_brick(r->layout, r->cell);
        return LAY;
    case LAY:
        return lay(r);
    case STEER:
        return steer(r, held);
    case REFEREE:
        return referee(r, held.serve);
    case AIM:
        return aim(r);
    case PROBE:
        return probe(&r->move, r->ball);
    case FETCH:
        return fetch(r);
    case STRIKE:
        return strike(r, found);
    case TALLY:
        return tally(r);
    case SETTLE:
        return settle(r);
    default:
        return frame_tick ? STEER : IDLE;
    }
}

// `found` is the RAM's answer to the port of a clock ago.
static inline void game_tick(game *r, bool reset, bool frame_tick, controls held, bool found)
{
    r->sound = SILENCE;
    step next = run_step(r, frame_tick, held, found);
    r->step = next;
    if (reset)
        *r = (game)NEW_GAME;
}
