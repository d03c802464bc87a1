// The spider, the flea and the scorpion.
#include "game.h"

#include <stdlib.h>

enum { SHORTEST_WAIT = 120, WAIT_SPREAD = 180, SCORPION_EXTRA_WAIT = 240 };
enum { SPIDER_TOP = FIELD_HEIGHT / 2, SPIDER_CLEARANCE = 128, SPIDER_TUNE_FRAMES = 18 };
enum { FLEA_SPEED = 4, HURT_FLEA_SPEED = 7, FLEA_SEED_ODDS = 4, ENOUGH_MUSHROOMS = 12 };
enum { SCORPION_SPEED = 2, SCORPION_ROWS = 12 };

void pests_remove(game *g, pest *p)
{
    int wait = SHORTEST_WAIT + game_random(g, WAIT_SPREAD);
    *p = (pest){.wait = wait + (p == &g->scorpion ? SCORPION_EXTRA_WAIT : 0)};
}

void pests_reset(game *g)
{
    pests_remove(g, &g->spider);
    pests_remove(g, &g->flea);
    pests_remove(g, &g->scorpion);
}

static bool is_due(pest *p)
{
    p->wait -= p->wait > 0;
    return p->at.look == PICTURE_NONE && p->wait == 0;
}

static int either_way(game *g, int speed)
{
    return game_random(g, 2) ? speed : -speed;
}

// Anywhere in the lower half, at a fair distance from the player, and heading that way.
static void spider_enter(game *g, pest *spider)
{
    int speed = g->wave < 3 ? 2 : 3;
    do
        spider->at.x = game_random(g, FIELD_WIDTH - CELL);
    while (abs(spider->at.x - g->player.x) < SPIDER_CLEARANCE);
    spider->at.y = SPIDER_TOP + game_random(g, FIELD_HEIGHT - CELL - SPIDER_TOP);
    spider->at.look = PICTURE_SPIDER | LOOK_SLOW_FEET;
    spider->dx = (speed + game_random(g, 2)) * (spider->at.x < g->player.x ? 1 : -1);
    spider->dy = either_way(g, speed);
}

static void bounce(int *position, int *speed, int least, int most)
{
    if (*position + *speed < least || *position + *speed > most)
        *speed = -*speed;
    *position += *speed;
}

static void spider_step(game *g, pest *spider)
{
    if (is_due(spider))
        spider_enter(g, spider);
    if (spider->at.look == PICTURE_NONE)
        return;
    bounce(&spider->at.x, &spider->dx, 0, FIELD_WIDTH - CELL);
    bounce(&spider->at.y, &spider->dy, SPIDER_TOP, FIELD_HEIGHT - CELL);
    if (g->phase_frames % SPIDER_TUNE_FRAMES == 0)
        game_sound(g, SOUND_SPIDER);
}

static int mushrooms_near_player(const game *g)
{
    int count = 0;
    for (int row = PLAYER_ROW - 3; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++)
            count += g->field[row][column] != BARE;
    }
    return count;
}

// It comes when the lowest rows run short of mushrooms, and sows more as it falls.
static void flea_step(game *g, pest *flea)
{
    if (is_due(flea) && g->wave >= FIRST_FLEA_WAVE &&
        mushrooms_near_player(g) < ENOUGH_MUSHROOMS + 2 * g->wave) {
        flea->at = (thing){game_random(g, COLUMNS) * CELL, FIRST_ROW * CELL,
                           PICTURE_FLEA | LOOK_FAST_FEET};
        flea->dy = FLEA_SPEED;
        game_sound(g, SOUND_FLEA);
    }
    if (flea->at.look == PICTURE_NONE)
        return;
    place before = game_place_of(flea->at);
    flea->at.y += flea->dy;
    if (game_place_of(flea->at).row != before.row && before.row > FIRST_ROW &&
        game_random(g, FLEA_SEED_ODDS) == 0)
        game_plant(g, before);
    if (flea->at.y >= FIELD_HEIGHT)
        pests_remove(g, flea);
}

bool pests_flea_survives_hit(game *g)
{
    if (g->flea.dy == HURT_FLEA_SPEED)
        return false;
    g->flea.dy = HURT_FLEA_SPEED;
    game_sound(g, SOUND_POP);
    return true;
}

// It crosses the upper half, and poisons the mushrooms in its row.
static void scorpion_step(game *g, pest *scorpion)
{
    if (is_due(scorpion) && g->wave >= FIRST_SCORPION_WAVE) {
        scorpion->dx = either_way(g, SCORPION_SPEED);
        bool leftwards = scorpion->dx < 0;
        scorpion->at = (thing){leftwards ? FIELD_WIDTH : -CELL,
                               (FIRST_ROW + 2 + game_random(g, SCORPION_ROWS)) * CELL,
                               PICTURE_SCORPION | LOOK_SLOW_FEET | (leftwards ? LOOK_MIRRORED : 0)};
    }
    if (scorpion->at.look == PICTURE_NONE)
        return;
    scorpion->at.x += scorpion->dx;
    place under = game_place_of(scorpion->at);
    if (game_ground(g, under) == MUSHROOM)
        g->field[under.row][under.column] = POISONED;
    if (scorpion->at.x < -CELL || scorpion->at.x > FIELD_WIDTH)
        pests_remove(g, scorpion);
}

void pests_step(game *g)
{
    spider_step(g, &g->spider);
    flea_step(g, &g->flea);
    scorpion_step(g, &g->scorpion);
}
