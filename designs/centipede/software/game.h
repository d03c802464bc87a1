// The rules, a frame at a time. Nothing here touches the hardware. Distances are in pixels, times
// in frames, and y counts downwards.
#pragma once

#include "shapes.h"

enum { FIELD_WIDTH = COLUMNS * CELL, FIELD_HEIGHT = ROWS * CELL };
enum {
    FIRST_ROW = 1,
    PLAYER_ROW = 23,
    BOTTOM_ROW = ROWS - 1
}; // the player stays from PLAYER_ROW down
enum { SEGMENTS = 10, BULLETS = SHOT_SPRITES, BURSTS = 4, LIVES = 3 };
enum {
    MUSHROOM_POINTS = 50,
    BODY_POINTS = 200,
    HEAD_POINTS = 300,
    SPIDER_POINTS = 600,
    FLEA_POINTS = 200,
    SCORPION_POINTS = 1000,
};
enum { FIRST_FLEA_WAVE = 2, FIRST_SCORPION_WAVE = 3 };
enum { BURST_FRAMES = 16, POINTS_FRAMES = 36 };

typedef enum { PHASE_MENU, PHASE_READY, PHASE_PLAY, PHASE_DYING, PHASE_OVER } game_phase;
typedef enum { BARE, MUSHROOM, POISONED } ground;

typedef struct {
    int right, up; // trackball counts since the last frame
    bool fire;     // the button is down
    bool clicked;  // it went down since the last frame, however briefly
} game_input;

typedef struct {
    int column, row;
} place;

typedef struct {
    bool alive;
    place from, to; // it is between these two cells
    int heading;    // 1 to the right, or -1
    bool diving;    // it met a poisoned mushroom
} segment;

typedef struct {
    thing at;
    int dx, dy;
    int wait; // until it next comes
} pest;

typedef struct {
    int x, y, frames_left;
    unsigned points_picture; // shown after the blast, or PICTURE_NONE
} burst;

typedef struct {
    shapes shapes;
    uint32_t random;
    game_phase phase;
    int phase_frames;
    uint32_t score, highscore;
    int lives, wave;
    unsigned sounds; // bit n: sound n starts in this frame

    uint8_t field[ROWS][COLUMNS]; // of ground
    thing player;
    thing bullets[BULLETS];
    int reload_frames;
    segment segments[SEGMENTS];
    int stride; // how far all segments are from one cell to the next, in quarter pixels
    pest spider, flea, scorpion;
    burst bursts[BURSTS];
} game;

// game.c

// Shows the menu. The caller then fills in `shapes`.
void game_start(game *g, uint32_t seed, uint32_t highscore);
void game_step(game *g, game_input input);
void game_abandon(game *g); // back to the menu, keeping the high score

int game_random(game *g, int limit); // from 0 to limit - 1
void game_sound(game *g, unsigned sound);
place game_place_of(thing t);               // the cell under its centre
ground game_ground(const game *g, place p); // BARE outside the field
void game_plant(game *g, place p); // unless the player, the score row or the bottom row is there

// crawl.c: the centipede

void crawl_enter(game *g);
void crawl_step(game *g);
bool crawl_is_head(const game *g, int index);
thing crawl_thing(const game *g, int index);
bool crawl_is_dead(const game *g);
bool crawl_reached_bottom(const game *g);

// pests.c: the spider, the flea and the scorpion

void pests_reset(game *g);
void pests_step(game *g);
void pests_remove(game *g, pest *p); // it comes back after a random time
bool pests_flea_survives_hit(game *g);
