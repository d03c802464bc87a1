// Ping-pong's picture: layers stacked by a priority mixer, over black.
#pragma once

#include "rules.h"

#include <porch/caption.h>
#include <porch/colour.h>
#include <porch/rom.h>
#include <porch/vga.h>
#include <stdbool.h>
#include <stdint.h>

PORCH_ROM(uint16_t, ball_bitmap, BALL_SIZE, "ball.mif");

enum { // pixels
    TABLE_X = 16,
    TABLE_WIDTH = VGA_WIDTH - 2 * TABLE_X,
    LINE_WIDTH = 4,
    MIDLINE_Y = (VGA_HEIGHT - LINE_WIDTH) / 2,
    NET_WIDTH = 8,
    NET_X = (VGA_WIDTH - NET_WIDTH) / 2,
};

// The scores are in cells of 32 pixels, twenty to a row, and the words in cells of 16.
enum { SCORE_ROW = 1, LEFT_SCORE_COLUMN = 6, RIGHT_SCORE_COLUMN = 12, MESSAGE_ROW = 24 };

enum { ORANGE = 0xFA0 };

// Which layers cover the pixel.
typedef struct {
    bool stipple, line, net, left, right, ball;
} layers;

typedef struct {
    layers found; // stage 1: the ball's square, and where in it the beam is
    unsigned ball_x : 4, ball_y : 4;
    layers held; // stage 2: with that row of the bitmap
    unsigned ball_column : 4, ball_row : 10;
    caption writing;
} picture;

static inline layers layers_at(vga_beam beam, game g)
{
    bool table = in_span(beam.x, TABLE_X, TABLE_WIDTH);
    bool within_edges = in_rect(beam.x, beam.y, TABLE_X + LINE_WIDTH, LINE_WIDTH,
                                TABLE_WIDTH - 2 * LINE_WIDTH, VGA_HEIGHT - 2 * LINE_WIDTH);
    return (layers){
        .stipple = table && ((beam.x ^ beam.y) & 1), // solid green would glare
        .line = table && (!within_edges || in_span(beam.y, MIDLINE_Y, LINE_WIDTH)),
        .net = in_span(beam.x, NET_X, NET_WIDTH),
        .left = in_rect(beam.x, beam.y, LEFT_X, g.left.y, PADDLE_WIDTH, PADDLE_HEIGHT),
        .right = in_rect(beam.x, beam.y, RIGHT_X, g.right.y, PADDLE_WIDTH, PADDLE_HEIGHT),
        .ball =
            in_rect(beam.x, beam.y, to_pixels(g.ball.x), to_pixels(g.ball.y), BALL_SIZE, BALL_SIZE),
    };
}

static inline unsigned score_character(game g, unsigned column)
{
    if (column / 2 != LEFT_SCORE_COLUMN / 2 && column / 2 != RIGHT_SCORE_COLUMN / 2)
        return ' ';
    unsigned score = column / 2 == LEFT_SCORE_COLUMN / 2 ? g.left_score : g.right_score;
    return caption_digit(column % 2 ? score : score >> 4);
}

static inline unsigned message_character(game g, unsigned column)
{
    // The net runs through the gap in each.
    const unsigned char how_to_play[64] = "        HOLD: DOWN    LET GO: UP";
    const unsigned char blue_wins[64] = "              BLUE    WINS!";
    const unsigned char red_wins[64] = "               RED    WINS!";
    if (g.phase == WON)
        return g.ball.right ? blue_wins[column] : red_wins[column];
    return g.left_score == 0 && g.right_score == 0 ? how_to_play[column] : ' ';
}

static inline caption_spot writing_at(vga_beam beam, game g)
{
    if (beam.y / 32 == SCORE_ROW)
        return caption_at(score_character(g, beam.x / 32), beam.x / 4, beam.y / 4);
    unsigned character = beam.y / 16 == MESSAGE_ROW ? message_character(g, beam.x / 16 % 64) : ' ';
    return caption_at(character, beam.x / 2, beam.y / 2);
}

// The colour of the pixel that the beam was on two clocks ago.
static inline colour picture_tick(picture *r, vga_beam beam, game g)
{
    layers on = r->held;
    bool on_ball = on.ball && (r->ball_row << r->ball_column >> (BALL_SIZE - 1) & 1);
    bool on_writing = caption_tick(&r->writing, writing_at(beam, g));

    r->held = r->found;
    r->ball_column = r->ball_x;
    r->ball_row = ball_bitmap[r->ball_y < BALL_SIZE ? r->ball_y : 0];

    r->found = layers_at(beam, g);
    r->ball_x = beam.x - to_pixels(g.ball.x);
    r->ball_y = beam.y - to_pixels(g.ball.y);

    colour c = over(BLACK, on.stipple, GREEN);
    c = over(c, on.line || on_writing, WHITE);
    c = over(c, on.net, BLACK);
    c = over(c, on.left, BLUE);
    c = over(c, on.right, RED);
    return over(c, on_ball, ORANGE);
}
