// A red square bounces round a white screen: the smallest design that animates.
//
//   sync --v_blank--> pacer --move--> x, dx and y, dy --> 4x4 square over white --> VGA
#include <porch/colour.h>
#include <porch/vga.h>
#include <stdbool.h>

enum {
    SIZE = 4,                  // pixels
    X_MAX = VGA_WIDTH - SIZE,  // of the top left corner
    Y_MAX = VGA_HEIGHT - SIZE, //
    X_SPEED = 3,               // pixels a frame
    Y_SPEED = 2,
};

// From the middle, whole steps land exactly on each wall, so the ball never crosses one.
_Static_assert(X_MAX / 2 % X_SPEED == 0 && Y_MAX / 2 % Y_SPEED == 0, "a step overshoots a wall");

typedef struct {
    bool reset;
} ball_in;

typedef struct {
    vga_pins vga;
} ball_out;

typedef enum { V_ON, UPDATE, V_OFF } pacer_state;

typedef struct {
    pacer_state state : 2;
} pacer;

typedef struct {
    unsigned x : 10, y : 9;
    signed dx : 3, dy : 3;
} square;

typedef struct {
    vga_sync sync;
    pacer pacer;
    square square;
    vga_output video;
} ball;

#define SQUARE_AT_START                                                                            \
    {                                                                                              \
        .x = X_MAX / 2, .y = Y_MAX / 2, .dx = X_SPEED, .dy = Y_SPEED                               \
    }

const ball ball_power_on = {.square = SQUARE_AT_START};

// True for one clock as each vertical blanking begins, when moving the ball cannot tear it.
static bool pacer_tick(pacer *r, bool v_blank)
{
    switch (r->state) {
    case V_ON:
        if (v_blank)
            r->state = UPDATE;
        return false;
    case UPDATE:
        r->state = V_OFF;
        return true;
    default:
        if (!v_blank)
            r->state = V_ON;
        return false;
    }
}

static int away_from_walls(unsigned position, unsigned max, int velocity, int speed)
{
    return position == 0 ? speed : position == max ? -speed : velocity;
}

// The ball turns on the clock after the move that brought it to a wall.
static void square_tick(square *r, bool reset, bool move)
{
    if (reset) {
        *r = (square)SQUARE_AT_START;
    } else if (move) {
        r->x = r->x + r->dx;
        r->y = r->y + r->dy;
    } else {
        r->dx = away_from_walls(r->x, X_MAX, r->dx, X_SPEED);
        r->dy = away_from_walls(r->y, Y_MAX, r->dy, Y_SPEED);
    }
}

ball_out ball_tick(ball *r, ball_in in)
{
    vga_beam beam = vga_sync_tick(&r->sync, in.reset);
    bool on_ball = in_rect(beam.x, beam.y, r->square.x, r->square.y, SIZE, SIZE);

    bool move = pacer_tick(&r->pacer, beam.v_blank);
    square_tick(&r->square, in.reset, move);

    return (ball_out){.vga = vga_drive(&r->video, beam, over(WHITE, on_ball, RED))};
}
