// The lettering: the scores at the top right, and a headline and a hint while nobody runs.
#pragma once

#include "game.h"
#include <porch/caption.h>

enum { // in cells of 16 pixels
    CELL = 16,
    SCORE_ROW = 1,
    HI_COLUMN = 23,
    HIGH_SCORE_COLUMN = 26,
    SCORE_COLUMN = 34,
    HEADLINE_ROW = 10, // and the next: its letters are twice the size
    HEADLINE_COLUMN = 11,
    HINT_ROW = 13,
    HINT_COLUMN = 12,
    CAPTION_LENGTH = 16,
};

static const unsigned char headlines[4][2 * CAPTION_LENGTH] = {
    [INITIAL] = "T-REX RUN",
    [DEAD] = "GAME OVER",
};
static const unsigned char hints[4][2 * CAPTION_LENGTH] = {
    [INITIAL] = "   PRESS JUMP",
    [DEAD] = "JUMP OR RESTART!",
};

// The two numbers are eight columns apart, so a column's low bits give the digit's place.
static inline unsigned score_character(unsigned column, const game *g)
{
    unsigned place = (SCORE_COLUMN + SCORE_DIGITS - 1 - column) % 8;
    if (in_span(column, SCORE_COLUMN, SCORE_DIGITS) && !score_is_dark(g->score))
        return caption_digit(decimal_digit(score_shown(g->score), place));
    if (in_span(column, HIGH_SCORE_COLUMN, SCORE_DIGITS))
        return caption_digit(decimal_digit(g->high_score, place));
    return column == HI_COLUMN ? 'H' : column == HI_COLUMN + 1 ? 'I' : ' ';
}

typedef struct {
    unsigned in_score : 6, in_headline : 6, in_hint : 6; // clock 1
    caption caption;                                     // clocks 2 and 3
} captions;

// Whether there is ink, three clocks after `beam`. `beam1` is the beam of one clock ago.
static inline bool captions_draw(captions *r, vga_beam beam, vga_beam beam1, const game *g)
{
    unsigned row = beam.y / CELL;
    caption_spot spot = caption_at(' ', beam1.x / 2, beam.y / 2);
    if (row == SCORE_ROW)
        spot.character = r->in_score;
    else if (row == HINT_ROW)
        spot.character = r->in_hint;
    else if (row / 2 == HEADLINE_ROW / 2)
        spot = caption_at(r->in_headline, (beam1.x - HEADLINE_COLUMN * CELL) >> 2, beam.y / 4);
    bool ink = caption_tick(&r->caption, spot);

    unsigned column = beam.x / CELL % 64;
    unsigned hint_place = (column - HINT_COLUMN) % 64;
    r->in_score = score_character(column, g);
    r->in_headline = headlines[g->state][(column - HEADLINE_COLUMN) % 64 / 2];
    r->in_hint = hints[g->state][hint_place < CAPTION_LENGTH ? hint_place : CAPTION_LENGTH];
    return ink;
}
