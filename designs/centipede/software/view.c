#include "view.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

_Static_assert((int)VIEW_BULLETS == (int)ACTOR_SPRITES, "every thing has a sprite");

enum { MOST_SHOWN_SCORE = 9999999, BLINK_FRAMES = 32 };

// A tile keeps the shade of the ground.
static void put(view *v, int column, int row, int tile)
{
    v->tiles[row][column] = (uint16_t)((v->tiles[row][column] & TILE_SHADED) | tile);
}

static void print(view *v, int column, int row, const char *text)
{
    for (; *text; text++)
        put(v, column++, row, *text);
}

static void print_centred(view *v, int row, const char *text)
{
    print(v, (COLUMNS - (int)strlen(text)) / 2, row, text);
}

static void print_score(view *v, int column, const char *label, uint32_t score)
{
    char text[COLUMNS];
    snprintf(text, sizeof text, "%s %06" PRIu32, label,
             score < MOST_SHOWN_SCORE ? score : MOST_SHOWN_SCORE);
    print(v, column, 0, text);
}

static void draw_ground(view *v)
{
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            uint32_t scatter = (uint32_t)(row * COLUMNS + column) * 2654435761U;
            uint32_t tuft = (scatter ^ scatter >> 15) * 2246822519U >> 27;
            uint32_t tile = row > 0 && tuft < 3 ? TILE_GRASS + tuft : TILE_BLANK;
            v->tiles[row][column] =
                (uint16_t)(tile | (row == 0 || row >= PLAYER_ROW ? TILE_SHADED : 0));
        }
    }
}

// A new field sprouts from the top down.
static void draw_mushrooms(view *v, const game *g)
{
    int rows = g->phase == PHASE_READY ? g->phase_frames : ROWS;
    for (int row = 0; row < rows && row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (g->field[row][column] != BARE)
                put(v, column, row,
                    g->field[row][column] == POISONED ? TILE_POISONED : TILE_MUSHROOM);
        }
    }
}

static thing burst_thing(burst b)
{
    enum { STAGES = 4 };
    int lingering = b.points_picture ? POINTS_FRAMES : 0;
    int age = BURST_FRAMES + lingering - b.frames_left;
    if (b.frames_left == 0)
        return (thing){0};
    if (age < BURST_FRAMES)
        return (thing){b.x, b.y, PICTURE_BURST + (unsigned)(age * STAGES / BURST_FRAMES)};
    return (thing){b.x, b.y + CELL / 2 + (age - BURST_FRAMES) / 4, b.points_picture};
}

static void draw_things(view *v, const game *g)
{
    for (int i = 0; i < BURSTS; i++)
        v->sprites[VIEW_BURSTS + i] = burst_thing(g->bursts[i]);
    v->sprites[VIEW_PLAYER] = g->player;
    v->sprites[VIEW_SPIDER] = g->spider.at;
    v->sprites[VIEW_FLEA] = g->flea.at;
    v->sprites[VIEW_SCORPION] = g->scorpion.at;
    for (int i = 0; i < SEGMENTS; i++)
        v->sprites[VIEW_SEGMENTS + i] = crawl_thing(g, i);
    memcpy(v->sprites + VIEW_BULLETS, g->bullets, sizeof g->bullets);
}

static void draw_banner(view *v, const char *text)
{
    enum { BANNER_ROW = 13 };
    int width = (int)strlen(text) + 2, left = (COLUMNS - width) / 2;
    for (int row = BANNER_ROW - 1; row <= BANNER_ROW + 1; row++) {
        for (int column = left; column < left + width; column++)
            v->tiles[row][column] = TILE_BLANK | TILE_SHADED;
    }
    print_centred(v, BANNER_ROW, text);
}

static void draw_prices(view *v)
{
    enum { TOP_ROW = 11, LEFT = 11 };
    static const struct {
        const char *name;
        unsigned look;
        int points;
    } PRICES[] = {
        {"MUSHROOM", PICTURE_NONE, MUSHROOM_POINTS},
        {"BODY", PICTURE_BODY | LOOK_FAST_FEET, BODY_POINTS},
        {"FLEA", PICTURE_FLEA | LOOK_SLOW_FEET, FLEA_POINTS},
        {"HEAD", PICTURE_HEAD | LOOK_FAST_FEET, HEAD_POINTS},
        {"SPIDER", PICTURE_SPIDER | LOOK_SLOW_FEET, SPIDER_POINTS},
        {"SCORPION", PICTURE_SCORPION | LOOK_SLOW_FEET, SCORPION_POINTS},
    };
    for (int i = 0; i < (int)(sizeof PRICES / sizeof *PRICES); i++) {
        char text[COLUMNS];
        snprintf(text, sizeof text, "%-11s%5d", PRICES[i].name, PRICES[i].points);
        print(v, LEFT + 2, TOP_ROW + 2 * i, text);
        put(v, LEFT, TOP_ROW + 2 * i, i ? TILE_BLANK : TILE_MUSHROOM);
        v->sprites[i] = (thing){LEFT * CELL, (TOP_ROW + 2 * i) * CELL, PRICES[i].look};
    }
}

static void draw_menu(view *v, const game *g)
{
    enum { LOGO_ROW = 3, PARADE_ROW = 9, PROMPT_ROW = 25, HINT_ROW = 27, PARADE_SPEED = 2 };
    for (int i = 0; i < LOGO_ROWS * LOGO_COLUMNS; i++)
        put(v, (COLUMNS - LOGO_COLUMNS) / 2 + i % LOGO_COLUMNS, LOGO_ROW + i / LOGO_COLUMNS,
            TILE_LOGO + i);
    draw_prices(v);
    int lap = FIELD_WIDTH + SEGMENTS * CELL;
    int head_x = (g->phase_frames % lap * PARADE_SPEED + FIELD_WIDTH / 2) % lap;
    for (int i = 0; i < SEGMENTS; i++)
        v->sprites[VIEW_SEGMENTS + i] = (thing){head_x - (i + 1) * CELL, PARADE_ROW * CELL,
                                                (i ? PICTURE_BODY : PICTURE_HEAD) | LOOK_FAST_FEET};
    if (g->phase_frames / BLINK_FRAMES % 3 < 2)
        print_centred(v, PROMPT_ROW, "PRESS FIRE");
    print_centred(v, HINT_ROW, "ROLL THE BALL TO MOVE!");
}

void view_draw(view *v, const game *g)
{
    *v = (view){0};
    draw_ground(v);
    print_score(v, 1, "SCORE", g->score);
    print_score(v, 16, "HIGH", g->highscore);
    print(v, 30, 0, "LIVES");
    for (int i = 0; i < g->lives; i++)
        put(v, 36 + i, 0, TILE_LIFE);
    if (g->phase == PHASE_MENU) {
        draw_menu(v, g);
        return;
    }
    v->theme = (unsigned)(g->wave - 1) % THEMES;
    draw_mushrooms(v, g);
    if (g->phase == PHASE_OVER) {
        draw_banner(v, "GAME  OVER");
        return;
    }
    draw_things(v, g);
    if (g->phase == PHASE_READY) {
        char text[COLUMNS];
        snprintf(text, sizeof text, "WAVE %d", g->wave);
        draw_banner(v, text);
    }
}
