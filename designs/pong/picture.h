// Pong's picture: the court, the net, the writing, the paddles and the ball, in that order.
#pragma once

#include "rules.h"

#include <porch/caption.h>
#include <porch/colour.h>
#include <porch/vga.h>
#include <stdbool.h>

enum { NET_X = VGA_WIDTH / 2 - 2, NET_WIDTH = 4, NET_DASH = 16 }; // pixels

// The scores are in cells of 64 pixels, ten to a row, and the words in cells of 16, forty to a row.
enum { SCORE_ROW = 1, LEFT_SCORE_COLUMN = 3, RIGHT_SCORE_COLUMN = 6 };
enum { LABEL_ROW = 8, PROMPT_ROW = 24 };

enum { DITHERED = 8, GREY_LIGHT = 0x888, GREY_DARK = 0x333 };

typedef struct {
    colour left : 12, right : 12, ball : 12, net : 12;
} palette;

// What the beam is on.
typedef struct {
    bool left, right, ball, net;
    bool right_half, odd_pixel;
} pieces;

typedef struct {
    pieces found, held; // two stages, to keep pace with the writing
    caption writing;
} picture;

// Each piece differs from its court even with one bit a channel.
static inline palette palette_for(unsigned background)
{
    switch (background) {
    case 0: // black
        return (palette){CYAN, MAGENTA, YELLOW, WHITE};
    case 1: // blue
        return (palette){CYAN, YELLOW, WHITE, WHITE};
    case 2: // green
        return (palette){BLUE, BLACK, BLACK, BLACK};
    case 3: // cyan
    case 6: // yellow
    case 7: // white
        return (palette){BLUE, RED, BLACK, BLACK};
    case 4: // red
    case 5: // magenta
        return (palette){WHITE, YELLOW, WHITE, BLACK};
    default: // grey
        return (palette){CYAN, YELLOW, YELLOW, CYAN};
    }
}

static inline colour court(unsigned background, bool odd_pixel)
{
    if (background >= DITHERED)
        return odd_pixel ? GREY_LIGHT : GREY_DARK;
    return colour_from_rgb3(background);
}

static inline pieces pieces_at(vga_beam beam, game g)
{
    bool right_half = beam.x >= VGA_WIDTH / 2;
    bool beside_paddle = in_span(beam.y, right_half ? g.right.y : g.left.y, PADDLE_HEIGHT);
    return (pieces){
        .left = beside_paddle && beam.x / PADDLE_WIDTH == LEFT_X / PADDLE_WIDTH,
        .right = beside_paddle && beam.x / PADDLE_WIDTH == RIGHT_X / PADDLE_WIDTH,
        .ball = in_rect(beam.x, beam.y, g.ball.x, g.ball.y, BALL_SIZE, BALL_SIZE),
        .net = in_span(beam.x, NET_X, NET_WIDTH) && (beam.y + NET_DASH / 2) / NET_DASH % 2,
        .right_half = right_half,
        .odd_pixel = (beam.x ^ beam.y) & 1,
    };
}

// A score grows away from the net when it gains a digit.
static inline unsigned score_character(game g, unsigned column)
{
    bool left_tens = g.left_score >= 10, right_tens = g.right_score >= 10;
    switch (column) {
    case LEFT_SCORE_COLUMN - 1:
        return left_tens ? '1' : ' ';
    case LEFT_SCORE_COLUMN:
        return caption_digit(left_tens ? g.left_score % 2 : g.left_score);
    case RIGHT_SCORE_COLUMN:
        return caption_digit(right_tens ? 1 : g.right_score);
    case RIGHT_SCORE_COLUMN + 1:
        return right_tens ? caption_digit(g.right_score % 2) : ' ';
    default:
        return ' ';
    }
}

static inline unsigned label_character(unsigned score, bool human, unsigned letter)
{
    const unsigned char wins[] = "WINS", automatic[] = "AUTO";
    return score == WINNING_SCORE ? wins[letter] : human ? ' ' : automatic[letter];
}

static inline caption_spot writing_at(vga_beam beam, game g)
{
    const unsigned char prompt[64] = "              PRESS  SERVE"; // the net runs through the gap
    unsigned column = beam.x / 16 % 64, row = beam.y / 16;
    if (row / 4 == SCORE_ROW)
        return caption_at(score_character(g, column / 4), beam.x / 8, beam.y / 8);

    unsigned character = ' ';
    if (row == LABEL_ROW && column / 4 == LEFT_SCORE_COLUMN)
        character = label_character(g.left_score, g.left.human, column % 4);
    if (row == LABEL_ROW && column / 4 == RIGHT_SCORE_COLUMN)
        character = label_character(g.right_score, g.right.human, column % 4);
    if (row == PROMPT_ROW && g.phase != PLAYING && !unattended(g))
        character = prompt[column];
    return caption_at(character, beam.x / 2, beam.y / 2);
}

// The colour of the pixel that the beam was on two clocks ago.
static inline colour picture_tick(picture *r, vga_beam beam, game g, unsigned background)
{
    pieces on = r->held;
    r->held = r->found;
    r->found = pieces_at(beam, g);
    bool on_writing = caption_tick(&r->writing, writing_at(beam, g));

    palette ink = palette_for(background);
    colour side = on.right_half ? ink.right : ink.left;
    colour c = court(background, on.odd_pixel);
    c = over(c, on.net, ink.net);
    c = over(c, on_writing || on.left || on.right, side);
    return over(c, on.ball, ink.ball);
}
