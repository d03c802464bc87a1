// Ping-pong's rules: one-button paddles, and a ball with spin and pace.
#pragma once

#include <porch/colour.h>
#include <porch/decimal.h>
#include <porch/vga.h>
#include <stdbool.h>

enum { // pixels; a position is a top left corner
    PADDLE_WIDTH = 10,
    PADDLE_HEIGHT = 50,
    PADDLE_Y_MAX = VGA_HEIGHT - PADDLE_HEIGHT,
    PADDLE_SPEED = 5, // a frame
    LEFT_X = 32,
    RIGHT_X = VGA_WIDTH - LEFT_X - PADDLE_WIDTH,
    BALL_SIZE = 10,
    CONTACT_WIDTH = PADDLE_WIDTH + BALL_SIZE, // the positions at which the two touch
};

enum { // pixels between the middles of ball and paddle
    GOOD_HIT = 10,
    GLANCING_HIT = 20,
    MISS = (PADDLE_HEIGHT + BALL_SIZE) / 2,
};

enum { // quarter pixels, in which the ball moves; speeds are for a frame
    PIXEL = 4,
    BALL_X_MAX = (VGA_WIDTH - BALL_SIZE) * PIXEL,
    BALL_Y_MAX = (VGA_HEIGHT - BALL_SIZE) * PIXEL,
    SERVE_PACE = 12,
    PACE_STEP = 2,
    PACE_MIN = 8,
    PACE_MAX = 32,
    SERVE_VY = 5, // odd, while SPIN is even: vy is never 0, so no rally settles into one line
    SPIN = 4,
    VY_MAX = 19,
};

enum { SERVE_PAUSE = 60, MATCH_PAUSE = 240 }; // frames
enum { WINNING_SCORE = 0x11 };                // in decimal digits

// One frame's update, a clock each.
enum { MOVE_PADDLES = 1, MOVE_BALL, BOUNCE_OFF_WALLS, MEASURE, JUDGE, RETURN, REFEREE };

typedef struct {
    unsigned y : 9;
    bool moving, down;
} paddle;

typedef struct {
    signed x : 13, y : 12;
    bool right;        // the sign of vx
    unsigned pace : 6; // the size of vx
    signed vy : 6;
} ball;

typedef enum { SERVING, PLAYING, WON } phase;
typedef enum { NO_HIT, GLANCING, PLAIN, GOOD } hit;
typedef enum { SILENCE, WALL_BEEP, PADDLE_BEEP, OUT_BEEP } sound;

typedef struct {
    paddle left, right;
    ball ball;
    signed offset : 10; // the ball's middle, below that of the paddle that it flies at
    hit hit : 2;
    unsigned left_score : 8, right_score : 8; // two decimal digits each
    phase phase : 2;
    unsigned waited : 8; // frames since the last point
    sound sound : 2;     // for one clock
} game;

// clang-format off
#define NEW_GAME {                                                                                 \
    .left = {.y = PADDLE_Y_MAX / 2},                                                               \
    .right = {.y = PADDLE_Y_MAX / 2},                                                              \
    .ball = {.x = BALL_X_MAX / 2, .y = BALL_Y_MAX / 2, .pace = SERVE_PACE, .vy = SERVE_VY},        \
}
// clang-format on

_Static_assert(PADDLE_Y_MAX / 2 % PADDLE_SPEED == 0, "a paddle must land exactly on each end");

// Held moves down, released moves up.
static inline void paddle_move(paddle *r, bool held)
{
    r->down = held;
    r->moving = r->y != (held ? PADDLE_Y_MAX : 0);
    if (r->moving)
        r->y = r->y + (held ? PADDLE_SPEED : -PADDLE_SPEED);
}

static inline void ball_move(ball *r)
{
    r->x = r->right ? r->x + r->pace : r->x - r->pace;
    r->y = r->y + r->vy;
}

// Elastic: whatever went through a wall is mirrored back, and no speed is lost.
static inline bool ball_bounce_off_walls(ball *r)
{
    if (r->y >= 0 && r->y <= BALL_Y_MAX)
        return false;
    r->y = (r->y < 0 ? 0 : 2 * BALL_Y_MAX) - r->y;
    r->vy = -r->vy;
    return true;
}

static inline int to_pixels(int quarters)
{
    return quarters >> 2 & 0x3FF;
}

static inline hit judge(ball b, int offset)
{
    bool level = b.right ? in_span(to_pixels(b.x), RIGHT_X - BALL_SIZE, CONTACT_WIDTH)
                         : in_span(to_pixels(b.x), LEFT_X - BALL_SIZE + 1, CONTACT_WIDTH);
    if (!level || offset <= -MISS || offset >= MISS)
        return NO_HIT;
    if (offset <= -GLANCING_HIT || offset >= GLANCING_HIT)
        return GLANCING;
    return offset >= -GOOD_HIT && offset <= GOOD_HIT ? GOOD : PLAIN;
}

// Where the ball meets the paddle sets its pace, and the paddle's own motion spins it.
static inline void ball_return(ball *r, hit quality, paddle by)
{
    r->right = !r->right;
    if (quality == GOOD && r->pace != PACE_MAX)
        r->pace = r->pace + PACE_STEP;
    else if (quality == GLANCING && r->pace != PACE_MIN)
        r->pace = r->pace - PACE_STEP;

    bool room = by.down ? r->vy <= VY_MAX - SPIN : r->vy >= SPIN - VY_MAX;
    if (by.moving && room)
        r->vy = r->vy + (by.down ? SPIN : -SPIN);
}

// The serve goes to whoever missed, up or down as the ball was last going.
static inline void award_point(game *r)
{
    unsigned before = r->ball.right ? r->left_score : r->right_score;
    if (r->ball.right)
        r->left_score = decimal_increment(r->left_score, 2);
    else
        r->right_score = decimal_increment(r->right_score, 2);
    r->phase = before == WINNING_SCORE - 1 ? WON : SERVING;
    r->sound = OUT_BEEP;

    r->ball.x = BALL_X_MAX / 2;
    r->ball.y = BALL_Y_MAX / 2;
    r->ball.pace = SERVE_PACE;
    r->ball.vy = r->ball.vy < 0 ? -SERVE_VY : SERVE_VY;
}

static inline void referee(game *r)
{
    if (r->phase == PLAYING) {
        if (r->ball.x < 0 || r->ball.x > BALL_X_MAX)
            award_point(r);
    } else if (r->waited != (r->phase == WON ? MATCH_PAUSE - 1 : SERVE_PAUSE - 1)) {
        r->waited = r->waited + 1;
    } else if (r->phase == WON) {
        r->waited = 0;
        r->left_score = 0;
        r->right_score = 0;
        r->phase = SERVING;
    } else {
        r->waited = 0;
        r->phase = PLAYING;
    }
}

static inline void game_tick(game *r, bool reset, unsigned step, bool left_held, bool right_held)
{
    paddle receiver = r->ball.right ? r->right : r->left;
    r->sound = SILENCE;

    switch (step) {
    case MOVE_PADDLES:
        paddle_move(&r->left, left_held);
        paddle_move(&r->right, right_held);
        break;
    case MOVE_BALL:
        if (r->phase == PLAYING)
            ball_move(&r->ball);
        break;
    case BOUNCE_OFF_WALLS:
        if (ball_bounce_off_walls(&r->ball))
            r->sound = WALL_BEEP;
        break;
    case MEASURE:
        r->offset = to_pixels(r->ball.y) - receiver.y - (PADDLE_HEIGHT - BALL_SIZE) / 2;
        break;
    case JUDGE:
        r->hit = judge(r->ball, r->offset);
        break;
    case RETURN:
        if (r->hit != NO_HIT) {
            ball_return(&r->ball, r->hit, receiver);
            r->sound = PADDLE_BEEP;
        }
        break;
    case REFEREE:
        referee(r);
        break;
    default:
        break;
    }
    if (reset)
        *r = (game)NEW_GAME;
}
