// The course of a game, the player, and what bullets hit.
#include "game.h"

#include <stdlib.h>
#include <string.h>

enum { READY_FRAMES = 60, DYING_FRAMES = 80, OVER_FRAMES = 300, OVER_DEAF_FRAMES = 60 };
enum { PLAYER_SPEED = 24, BULLET_SPEED = 8, RELOAD_FRAMES = 16 };
enum { FIRST_MUSHROOMS = 60, MUSHROOMS_A_WAVE = 6, MOST_MUSHROOMS = 120 };

int game_random(game *g, int limit)
{
    g->random = g->random * 1664525 + 1013904223;
    return (int)((uint64_t)g->random * (uint64_t)limit >> 32);
}

void game_sound(game *g, unsigned sound)
{
    g->sounds |= 1U << sound;
}

place game_place_of(thing t)
{
    // The extra cell keeps the division from rounding up left of the screen.
    return (place){(t.x + CELL / 2 + CELL) / CELL - 1, (t.y + CELL / 2) / CELL};
}

ground game_ground(const game *g, place p)
{
    bool inside = p.column >= 0 && p.column < COLUMNS && p.row >= 0 && p.row < ROWS;
    return inside ? g->field[p.row][p.column] : BARE;
}

static thing mushroom_at(place p)
{
    return (thing){p.column * CELL, p.row * CELL, PICTURE_MUSHROOM};
}

void game_plant(game *g, place p)
{
    if (p.column >= 0 && p.column < COLUMNS && p.row >= FIRST_ROW && p.row < BOTTOM_ROW &&
        game_ground(g, p) == BARE && !shapes_touch(&g->shapes, g->player, mushroom_at(p)))
        g->field[p.row][p.column] = MUSHROOM;
}

// Finds the lowest mushroom that shares a pixel with a thing on the screen.
static bool touches_mushroom(const game *g, thing t, place *found)
{
    for (int row = t.y / CELL + 1; row >= t.y / CELL; row--) {
        for (int column = t.x / CELL; column <= t.x / CELL + 1; column++) {
            *found = (place){column, row};
            if (game_ground(g, *found) != BARE && shapes_touch(&g->shapes, t, mushroom_at(*found)))
                return true;
        }
    }
    return false;
}

static void enter_phase(game *g, game_phase phase)
{
    g->phase = phase;
    g->phase_frames = 0;
}

static void begin_round(game *g)
{
    memset(g->field, BARE, sizeof g->field);
    memset(g->bullets, 0, sizeof g->bullets);
    int count = FIRST_MUSHROOMS + MUSHROOMS_A_WAVE * (g->wave - 1);
    for (int i = 0; i < count && i < MOST_MUSHROOMS; i++) {
        int column = game_random(g, COLUMNS);
        game_plant(g, (place){column, FIRST_ROW + 1 + game_random(g, BOTTOM_ROW - FIRST_ROW - 2)});
    }
    crawl_enter(g);
    pests_reset(g);
    enter_phase(g, PHASE_READY);
}

static void begin_life(game *g)
{
    g->player = (thing){(FIELD_WIDTH - CELL) / 2, BOTTOM_ROW * CELL, PICTURE_PLAYER};
    begin_round(g);
}

static void begin_game(game *g)
{
    g->score = 0;
    g->lives = LIVES;
    g->wave = 1;
    game_sound(g, SOUND_FANFARE);
    begin_life(g);
}

void game_start(game *g, uint32_t seed, uint32_t highscore)
{
    *g = (game){.random = seed, .highscore = highscore, .phase = PHASE_MENU};
}

void game_abandon(game *g)
{
    g->lives = 0;
    enter_phase(g, PHASE_MENU);
}

static void explode(game *g, thing t, unsigned points_picture)
{
    burst *oldest = g->bursts;
    for (burst *b = g->bursts; b < g->bursts + BURSTS; b++)
        oldest = b->frames_left < oldest->frames_left ? b : oldest;
    *oldest =
        (burst){t.x, t.y, BURST_FRAMES + (points_picture ? POINTS_FRAMES : 0), points_picture};
}

static void award(game *g, uint32_t points)
{
    g->score += points;
    if (g->score > g->highscore)
        g->highscore = g->score;
}

// A pixel at a time, so that it stops right against a mushroom and never jumps one.
static void slide_player(game *g, int dx, int dy, int counts)
{
    int sign = counts < 0 ? -1 : 1;
    for (int i = 0; i < abs(counts) && i < PLAYER_SPEED; i++) {
        thing next = {g->player.x + dx * sign, g->player.y + dy * sign, g->player.look};
        place blocker;
        if (next.x < 0 || next.x > FIELD_WIDTH - CELL || next.y < PLAYER_ROW * CELL ||
            next.y > BOTTOM_ROW * CELL || touches_mushroom(g, next, &blocker))
            return;
        g->player = next;
    }
}

static void move_player(game *g, game_input input)
{
    slide_player(g, 1, 0, input.right);
    slide_player(g, 0, -1, input.up);
}

// Each click fires at once; holding the button fires at a steady rate.
static void fire(game *g, game_input input)
{
    g->reload_frames -= g->reload_frames > 0;
    if (!input.clicked && !(input.fire && g->reload_frames == 0))
        return;
    for (thing *bullet = g->bullets; bullet < g->bullets + BULLETS; bullet++) {
        if (bullet->look == PICTURE_NONE) {
            *bullet = (thing){g->player.x, g->player.y, PICTURE_SHOT};
            g->reload_frames = RELOAD_FRAMES;
            game_sound(g, SOUND_SHOT);
            return;
        }
    }
}

static void slay(game *g, thing t, uint32_t points, unsigned points_picture)
{
    award(g, points);
    explode(g, t, points_picture);
    game_sound(g, SOUND_KILL);
}

static bool hit_segment(game *g, thing bullet)
{
    for (int i = 0; i < SEGMENTS; i++) {
        thing t = crawl_thing(g, i);
        if (!shapes_touch(&g->shapes, bullet, t))
            continue;
        bool is_head = crawl_is_head(g, i);
        slay(g, t, is_head ? HEAD_POINTS : BODY_POINTS, is_head ? PICTURE_300 : PICTURE_200);
        g->segments[i].alive = false;
        game_plant(g, g->segments[i].to); // where the segment behind will meet it
        return true;
    }
    return false;
}

static bool hit_pest(game *g, thing bullet, pest *p, uint32_t points, unsigned points_picture)
{
    if (!shapes_touch(&g->shapes, bullet, p->at))
        return false;
    if (p == &g->flea && pests_flea_survives_hit(g))
        return true;
    slay(g, p->at, points, points_picture);
    pests_remove(g, p);
    return true;
}

static bool hit_mushroom(game *g, thing bullet)
{
    place p;
    if (!touches_mushroom(g, bullet, &p))
        return false;
    g->field[p.row][p.column] = BARE;
    award(g, MUSHROOM_POINTS);
    explode(g, mushroom_at(p), PICTURE_NONE);
    game_sound(g, SOUND_POP);
    return true;
}

// A bullet is longer than its step, so it passes through nothing.
static void move_bullets(game *g)
{
    for (thing *bullet = g->bullets; bullet < g->bullets + BULLETS; bullet++) {
        if (bullet->look == PICTURE_NONE)
            continue;
        bullet->y -= BULLET_SPEED;
        if (bullet->y < FIRST_ROW * CELL - CELL / 4 || hit_segment(g, *bullet) ||
            hit_pest(g, *bullet, &g->spider, SPIDER_POINTS, PICTURE_600) ||
            hit_pest(g, *bullet, &g->flea, FLEA_POINTS, PICTURE_200) ||
            hit_pest(g, *bullet, &g->scorpion, SCORPION_POINTS, PICTURE_1000) ||
            hit_mushroom(g, *bullet))
            bullet->look = PICTURE_NONE;
    }
}

static bool player_is_caught(const game *g)
{
    for (int i = 0; i < SEGMENTS; i++) {
        if (shapes_touch(&g->shapes, g->player, crawl_thing(g, i)))
            return true;
    }
    return shapes_touch(&g->shapes, g->player, g->spider.at) ||
           shapes_touch(&g->shapes, g->player, g->flea.at);
}

static void lose_life(game *g)
{
    explode(g, g->player, PICTURE_NONE);
    g->player.look = PICTURE_NONE;
    memset(g->bullets, 0, sizeof g->bullets);
    g->lives--;
    game_sound(g, SOUND_DEATH);
    enter_phase(g, PHASE_DYING);
}

static void play(game *g, game_input input)
{
    move_player(g, input);
    fire(g, input);
    crawl_step(g);
    pests_step(g);
    move_bullets(g);
    if (player_is_caught(g) || crawl_reached_bottom(g)) {
        lose_life(g);
    } else if (crawl_is_dead(g)) {
        g->wave++;
        game_sound(g, SOUND_FANFARE);
        begin_round(g);
    }
}

static void mourn(game *g)
{
    enum { BLAST_GAP_FRAMES = 5, SPREAD = 12 };
    if (g->phase_frames < DYING_FRAMES / 2 && g->phase_frames % BLAST_GAP_FRAMES == 0) {
        thing blast = g->player;
        blast.x += game_random(g, 2 * SPREAD) - SPREAD;
        blast.y -= game_random(g, SPREAD);
        explode(g, blast, PICTURE_NONE);
    }
    if (g->phase_frames < DYING_FRAMES)
        return;
    if (g->lives > 0)
        begin_life(g);
    else
        enter_phase(g, PHASE_OVER);
}

void game_step(game *g, game_input input)
{
    g->sounds = 0;
    g->phase_frames++;
    for (burst *b = g->bursts; b < g->bursts + BURSTS; b++)
        b->frames_left -= b->frames_left > 0;

    switch (g->phase) {
    case PHASE_MENU:
        game_random(g, 1); // so that the moment of the click chooses the field too
        if (input.clicked)
            begin_game(g);
        break;
    case PHASE_READY:
        move_player(g, input);
        if (g->phase_frames == READY_FRAMES)
            enter_phase(g, PHASE_PLAY);
        break;
    case PHASE_PLAY:
        play(g, input);
        break;
    case PHASE_DYING:
        mourn(g);
        break;
    case PHASE_OVER:
        if (g->phase_frames == OVER_FRAMES || (input.clicked && g->phase_frames > OVER_DEAF_FRAMES))
            enter_phase(g, PHASE_MENU);
        break;
    }
}
