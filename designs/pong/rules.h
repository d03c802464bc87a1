// Pong's rules: two paddles, a ball and a score. Nothing here knows about pixels being drawn.
#pragma once

#include <porch/colour.h>
#include <porch/vga.h>
#include <stdbool.h>

enum { // pixels; a position is a top left corner
    PADDLE_WIDTH = 8,
    PADDLE_HEIGHT = 64,
    PADDLE_Y_MAX = VGA_HEIGHT - PADDLE_HEIGHT,
    LEFT_X = 24,
    RIGHT_X = VGA_WIDTH - LEFT_X - PADDLE_WIDTH,
    BALL_SIZE = 8,
    BALL_X_MAX = VGA_WIDTH - BALL_SIZE,
    BALL_Y_MAX = VGA_HEIGHT - BALL_SIZE,
    CONTACT_WIDTH = PADDLE_WIDTH + BALL_SIZE, // the positions at which the two touch
    CONTACT_HEIGHT = PADDLE_HEIGHT + BALL_SIZE,
};

enum { PADDLE_SPEED = 4, SERVE_X_SPEED = 4, SERVE_Y_SPEED = 2 }; // pixels a frame
enum { SERVE_PAUSE = 32, MATCH_PAUSE = 128 };                    // frames
enum { WINNING_SCORE = 11, MAX_HITS = 15 };

// One frame's update, a clock each.
enum { MOVE_PADDLES = 1, MOVE_BALL, BOUNCE_OFF_WALLS, MEASURE, BOUNCE_OFF_PADDLE, REFEREE };

typedef struct {
    bool up, down;
} buttons;

typedef struct {
    buttons left, right;
    bool serve;
} controls;

typedef struct {
    unsigned y : 9;
    bool human; // somebody has touched this side's buttons
} paddle;

typedef struct {
    unsigned x : 10, y : 9;
    bool right, down;     // the direction: two flip-flops
    unsigned y_speed : 3; // pixels a frame
    unsigned hits : 4;    // in this rally; every fourth adds a pixel a frame
} ball;

typedef enum { SERVING, PLAYING, WON } phase;

typedef struct {
    paddle left, right;
    ball ball;
    signed reach : 10; // the ball's bottom edge, from the top of the paddle that it flies at
    unsigned left_score : 4, right_score : 4;
    phase phase : 2;
    unsigned waited : 8; // frames since the last point, up to MATCH_PAUSE
    bool joined;         // a button has ended the demonstration
} game;

// clang-format off
#define NEW_GAME {                                                                                 \
    .left = {.y = PADDLE_Y_MAX / 2},                                                               \
    .right = {.y = PADDLE_Y_MAX / 2},                                                              \
    .ball = {.x = BALL_X_MAX / 2, .y = BALL_Y_MAX / 2, .right = true, .y_speed = SERVE_Y_SPEED},   \
}
// clang-format on

// Adds or subtracts with one adder: minus n is the complement of n, plus one.
static inline unsigned advance(unsigned position, bool forwards, unsigned distance)
{
    return position + (forwards ? distance : ~distance) + !forwards;
}

// The computer sees the ball only once it is over the net and coming, and never looks ahead, so a
// fast or steep shot beats it.
static inline buttons computer_buttons(game g, bool right_side)
{
    bool coming = g.ball.right == right_side && (g.ball.x >= VGA_WIDTH / 2) == right_side;
    bool awake = g.phase == PLAYING && coming;
    int band = g.reach >> 3; // of eight pixels: the paddle covers 0 to 8
    return (buttons){.up = awake && band < 2, .down = awake && band > 6};
}

static inline void paddle_move(paddle *r, buttons player, buttons computer)
{
    r->human = r->human || player.up || player.down;
    buttons held = r->human ? player : computer;
    bool at_the_end = r->y == (held.down ? PADDLE_Y_MAX : 0);
    if (held.up != held.down && !at_the_end)
        r->y = r->y + (held.down ? PADDLE_SPEED : -PADDLE_SPEED);
}

static inline void ball_move(ball *r)
{
    r->x = advance(r->x, r->right, SERVE_X_SPEED + r->hits / 4);
    r->y = advance(r->y, r->down, r->y_speed);
}

// A position below zero wraps round to a large one, so one comparison finds either wall.
static inline void ball_bounce_off_walls(ball *r)
{
    if (r->y > BALL_Y_MAX) {
        r->y = r->down ? BALL_Y_MAX : 0;
        r->down = !r->down;
    }
}

// The further from the paddle's middle, the steeper the return. Its tips also turn the ball away.
static inline void ball_bounce_off_paddle(ball *r, int reach)
{
    const unsigned char steepness[16] = {5, 4, 3, 2, 1, 2, 3, 4, 5};
    bool level = r->right ? in_span(r->x, RIGHT_X - BALL_SIZE, CONTACT_WIDTH)
                          : in_span(r->x, LEFT_X - BALL_SIZE + 1, CONTACT_WIDTH);
    if (!level || reach < 0 || reach >= CONTACT_HEIGHT)
        return;

    unsigned band = reach >> 3 & 0xF;
    r->right = !r->right;
    r->y_speed = steepness[band];
    if (band == 0 || band == 8)
        r->down = band == 8;
    if (r->hits != MAX_HITS)
        r->hits = r->hits + 1;
}

// The direction stays, so the serve goes to whoever missed.
static inline void ball_to_the_middle(ball *r)
{
    r->x = BALL_X_MAX / 2;
    r->y = BALL_Y_MAX / 2;
    r->y_speed = SERVE_Y_SPEED;
    r->hits = 0;
}

static inline bool unattended(game g)
{
    return !g.left.human && !g.right.human;
}

static inline void await_serve(game *r, phase next)
{
    ball_to_the_middle(&r->ball);
    r->phase = next;
    r->waited = 0;
}

static inline void start_match(game *r)
{
    r->left_score = 0;
    r->right_score = 0;
    await_serve(r, SERVING);
}

static inline void award_point(game *r)
{
    unsigned before = r->ball.right ? r->left_score : r->right_score;
    if (r->ball.right)
        r->left_score = before + 1;
    else
        r->right_score = before + 1;
    await_serve(r, before == WINNING_SCORE - 1 ? WON : SERVING);
}

static inline void referee(game *r, bool serve)
{
    if (!r->joined && (serve || !unattended(*r))) { // the demonstration's score is nobody's
        r->joined = true;
        start_match(r);
        r->phase = serve ? PLAYING : SERVING;
    } else if (r->phase == PLAYING) {
        if (r->ball.x > BALL_X_MAX)
            award_point(r);
    } else if (r->phase == SERVING && (serve || (unattended(*r) && r->waited == SERVE_PAUSE))) {
        r->phase = PLAYING;
    } else if (r->waited != MATCH_PAUSE) {
        r->waited = r->waited + 1;
    } else if (r->phase == WON && (serve || unattended(*r))) {
        start_match(r);
    }
}

static inline void game_tick(game *r, bool reset, unsigned step, controls in)
{
    switch (step) {
    case MOVE_PADDLES:
        paddle_move(&r->left, in.left, computer_buttons(*r, false));
        paddle_move(&r->right, in.right, computer_buttons(*r, true));
        break;
    case MOVE_BALL:
        if (r->phase == PLAYING)
            ball_move(&r->ball);
        break;
    case BOUNCE_OFF_WALLS:
        ball_bounce_off_walls(&r->ball);
        break;
    case MEASURE:
        r->reach = r->ball.y + BALL_SIZE - (r->ball.right ? r->right.y : r->left.y);
        break;
    case BOUNCE_OFF_PADDLE:
        ball_bounce_off_paddle(&r->ball, r->reach);
        break;
    case REFEREE:
        referee(r, in.serve);
        break;
    default:
        break;
    }
    if (reset)
        *r = (game)NEW_GAME;
}
