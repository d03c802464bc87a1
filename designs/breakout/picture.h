// Breakout's picture: a night sky, the walls, bevelled bricks, the writing, the paddle and the
// ball.
#pragma once

#include "bricks.h"
#include "rules.h"

#include <porch/caption.h>
#include <porch/colour.h>
#include <porch/vga.h>
#include <stdbool.h>
#include <stdint.h>

enum { WALL_THICKNESS = 8, HEADING_Y = 8 }; // pixels

// Words are in cells of 16 pixels, forty to a row, and the banner in cells of 32.
enum { FIGURES_ROW = 2, PROMPT_ROW = 17, BANNER_ROW = 6 };
enum { SCORE_COLUMN = 2, BEST_COLUMN = 12, LEVEL_COLUMN = 23, LIVES_COLUMN = 33 };

enum { SKY = 0x013, GRID = 0x124, STEEL = 0x89B, ICE = 0x9DF, GOLD = 0xFD4, HEART = 0xF35 };

typedef enum { GAP, SHADE, FACE, SHINE } facet;
typedef enum { PLAIN_INK, FIGURE_INK, HEART_INK } ink;

// What the beam is on.
typedef struct {
    bool grid, wall, paddle, paddle_tip, ball, brick, flash;
    unsigned layer : 3;
    facet facet : 2;
    ink ink : 2;
} pieces;

typedef struct {
    pieces found; // stage 1: the boxes, while the RAM looks up the brick
    unsigned ball_x : 3, ball_y : 3;
    pieces held; // stage 2: the shapes within them
    caption writing;
} picture;

// Light falls from the top left.
static inline facet facet_at(unsigned x, unsigned y)
{
    unsigned across = x % BRICK_WIDTH / 2, along = y % BRICK_HEIGHT / 2;
    if (across == BRICK_WIDTH / 2 - 1 || along == BRICK_HEIGHT / 2 - 1)
        return GAP;
    if (across == BRICK_WIDTH / 2 - 2 || along == BRICK_HEIGHT / 2 - 2)
        return SHADE;
    return across == 0 || along == 0 ? SHINE : FACE;
}

// With one bit a channel, the six layers are still six colours.
static inline colour brick_colour(unsigned layer, facet part)
{
    const uint16_t colours[LAYERS][4] = {
        {SKY, 0x912, 0xE34, 0xF99}, {SKY, 0xA80, 0xFC2, 0xFFA}, {SKY, 0x182, 0x4C4, 0xAFA},
        {SKY, 0x088, 0x2CC, 0xAFF}, {SKY, 0x13A, 0x36F, 0x9BF}, {SKY, 0x819, 0xB4E, 0xEAF},
    };
    return colours[layer][part];
}

static inline pieces pieces_at(vga_beam beam, game g)
{
    unsigned column = beam.x / WALL_THICKNESS, row = beam.y / WALL_THICKNESS;
    bool framed = column >= FIELD_LEFT / WALL_THICKNESS - 1 &&
                  row >= FIELD_TOP / WALL_THICKNESS - 1 && row <= FIELD_BOTTOM / WALL_THICKNESS;
    bool in_field = beam.x >= FIELD_LEFT && beam.y >= FIELD_TOP && beam.y < FIELD_BOTTOM;
    unsigned along_paddle = (beam.y - g.paddle_y) % PADDLE_HEIGHT / 8;
    bool in_figures = beam.y / 16 == FIGURES_ROW;
    return (pieces){
        .grid = in_field && (beam.x % 32 == 31 || beam.y % 32 == 31),
        .wall = framed && !in_field,
        .paddle = beam.x / PADDLE_WIDTH == PADDLE_X / PADDLE_WIDTH &&
                  in_span(beam.y, g.paddle_y, PADDLE_HEIGHT),
        .paddle_tip = along_paddle == 0 || along_paddle == PADDLE_HEIGHT / 8 - 1,
        .ball =
            g.phase != OVER && in_rect(beam.x, beam.y, g.ball.x, g.ball.y, BALL_SIZE, BALL_SIZE),
        .brick = among_bricks(beam.x),
        .flash = g.flash != 0 && among_bricks(beam.x) && cell_at(beam.x, beam.y) == g.cell,
        .layer = layer_at(beam.x),
        .facet = facet_at(beam.x, beam.y),
        .ink = in_figures && beam.x >= 16 * LIVES_COLUMN ? HEART_INK
               : in_figures || beam.y / 32 == BANNER_ROW ? FIGURE_INK
                                                         : PLAIN_INK,
    };
}

static inline unsigned figure_character(game g, unsigned column)
{
    for (unsigned place = 0; place < SCORE_DIGITS; place++) {
        if (column == SCORE_COLUMN + SCORE_DIGITS - 1 - place)
            return caption_digit(decimal_digit(g.score, place));
        if (column == BEST_COLUMN + SCORE_DIGITS - 1 - place)
            return caption_digit(decimal_digit(g.best, place));
    }
    for (unsigned place = 0; place < LEVEL_DIGITS; place++)
        if (column == LEVEL_COLUMN + LEVEL_DIGITS - 1 - place)
            return caption_digit(decimal_digit(g.level, place));
    for (unsigned life = 0; life < LIVES_MAX; life++)
        if (column == LIVES_COLUMN + life && g.lives > life)
            return '*';
    return ' ';
}

static inline unsigned banner_character(phase now, unsigned column)
{
    const unsigned char title[32] = "        BREAKOUT";
    const unsigned char cleared[32] = "        CLEARED!";
    const unsigned char game_over[32] = "        GAME OVER";
    switch (now) {
    case TITLE:
        return title[column];
    case NEXT_LEVEL:
        return cleared[column];
    case OVER:
        return game_over[column];
    default:
        return ' ';
    }
}

static inline caption_spot writing_at(vga_beam beam, game g)
{
    const unsigned char heading[64] = "  SCORE     BEST       LEVEL     LIVES";
    const unsigned char prompt[64] = "                  PRESS  SERVE";
    unsigned column = beam.x / 16 % 64, row = beam.y / 16;
    if (row / 2 == BANNER_ROW)
        return caption_at(banner_character(g.phase, column / 2), beam.x / 4, beam.y / 4);

    if (beam.y >= HEADING_Y && beam.y < HEADING_Y + 16)
        return caption_at(heading[column], beam.x / 2, (beam.y - HEADING_Y) / 2);

    unsigned character = ' ';
    if (row == PROMPT_ROW && g.phase != PLAYING)
        character = prompt[column];
    if (row == FIGURES_ROW)
        character = figure_character(g, column);
    return caption_at(character, beam.x / 2, beam.y / 2);
}

// The colour of the pixel that the beam was on two clocks ago. `brick_found` is the RAM's answer
// for the beam's cell of one clock ago.
static inline colour picture_tick(picture *r, vga_beam beam, game g, bool brick_found)
{
    const uint8_t disc[BALL_SIZE] = {0x3C, 0x7E, 0xFF, 0xFF, 0xFF, 0xFF, 0x7E, 0x3C};
    pieces on = r->held;
    bool on_writing = caption_tick(&r->writing, writing_at(beam, g));

    r->held = r->found;
    r->held.brick = r->found.brick && brick_found;
    r->held.ball = r->found.ball && (disc[r->ball_y] >> r->ball_x & 1);

    r->found = pieces_at(beam, g);
    r->ball_x = beam.x - g.ball.x;
    r->ball_y = beam.y - g.ball.y;

    colour c = over(SKY, on.grid, GRID);
    c = over(c, on.wall, STEEL);
    c = over(c, on.brick, brick_colour(on.layer, on.facet));
    c = over(c, on.flash && on.facet != GAP && on.facet != FACE, WHITE);
    c = over(c, on_writing, on.ink == HEART_INK ? HEART : on.ink == FIGURE_INK ? GOLD : STEEL);
    c = over(c, on.paddle, on.paddle_tip ? HEART : ICE);
    return over(c, on.ball, WHITE);
}
