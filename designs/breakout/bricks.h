// Breakout's wall: a RAM with a bit for each brick, and the layouts that fill it.
//
// The RAM has one port. The picture uses it while the beam is on the screen, and the rules borrow
// it during vertical blanking.
#pragma once

#include <stdbool.h>

enum { // pixels; powers of two, so finding a brick takes no division
    BRICK_WIDTH = 16,
    BRICK_HEIGHT = 32,
    BRICKS_X = 64,
};

// A cell is a row of the screen and a layer, counted from the left. Not all hold bricks.
enum { ROWS = 16, LAYERS = 8, CELLS = ROWS * LAYERS, LAYERS_USED = 6, LAYOUTS = 4 };

// Each layout lies on its side: a string is a layer, from the top of the screen to the bottom.
// clang-format off
static const char layouts[LAYOUTS][LAYERS][ROWS] = {
    {"  ############",
     "  ############",
     "  ############",
     "  ############",
     "  ############",
     "  ############"},

    {"  ############",
     "   ########## ",
     "    ########  ",
     "     ######   ",
     "      ####    ",
     "       ##     "},

    {"  ##  ####  ##",
     "  ##  ####  ##",
     "    ##    ##  ",
     "    ##    ##  ",
     "  ##  ####  ##",
     "  ##  ####  ##"},

    {"  ############",
     "  #          #",
     "  # ######## #",
     "  # ######## #",
     "  #          #",
     "  #####  #####"},
};
// clang-format on

static inline bool layout_has_brick(unsigned layout, unsigned cell)
{
    return layouts[layout % LAYOUTS][cell % LAYERS][cell / LAYERS % ROWS] == '#';
}

static inline bool among_bricks(unsigned x)
{
    return x >= BRICKS_X && x < BRICKS_X + LAYERS * BRICK_WIDTH;
}

static inline unsigned layer_at(unsigned x)
{
    return (x / BRICK_WIDTH - BRICKS_X / BRICK_WIDTH) % LAYERS;
}

// Meaningful where x is among the bricks.
static inline unsigned cell_at(unsigned x, unsigned y)
{
    return y / BRICK_HEIGHT % ROWS * LAYERS | layer_at(x);
}

typedef struct {
    unsigned cell : 7;
    bool write, brick;
} bricks_port;

typedef struct {
    bool cells[CELLS];
    bool found; // what was in the cell that the port named a clock ago
} bricks;

static inline void bricks_tick(bricks *r, bricks_port port)
{
    r->found = r->cells[port.cell];
    if (port.write)
        r->cells[port.cell] = port.brick;
}
