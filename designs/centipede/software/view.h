// What a game looks like: the tiles and sprites of one frame.
#pragma once

#include "game.h"

// The sprites, from the front.
enum {
    VIEW_BURSTS = 0,
    VIEW_PLAYER = BURSTS,
    VIEW_SPIDER,
    VIEW_FLEA,
    VIEW_SCORPION,
    VIEW_SEGMENTS,
    VIEW_BULLETS = VIEW_SEGMENTS + SEGMENTS,
};

typedef struct {
    uint16_t tiles[ROWS][COLUMNS];
    thing sprites[SPRITES];
    unsigned theme;
} view;

void view_draw(view *v, const game *g);
