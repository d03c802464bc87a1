#include "centipede/bot.h"

#include <glib.h>
#include <stdlib.h>

extern const uint8_t sprite_art[];

enum { SPEED = 6, DANGER = 56, BULLET_SPEED = 8 };

void bot_new_game(game *g, uint32_t seed)
{
    game_start(g, seed, 0);
    for (int i = 0; i < PICTURES * CELL * CELL; i++)
        g->shapes.rows[i / CELL / CELL][i / CELL % CELL] |=
            (uint16_t)((sprite_art[i] != 0) << i % CELL);
}

static bool threatens(const game *g, thing t)
{
    return t.look && abs(t.x - g->player.x) < DANGER && abs(t.y - g->player.y) < DANGER;
}

game_input bot_choose(const game *g)
{
    int goal = FIELD_WIDTH / 2, lowest = 0;
    for (int i = 0; i < SEGMENTS; i++) {
        thing t = crawl_thing(g, i);
        if (t.look && t.y > lowest) {
            lowest = t.y;
            goal = t.x +
                   g->segments[i].heading * (3 + g->wave / 2) * (g->player.y - t.y) / BULLET_SPEED;
        }
    }
    if (threatens(g, g->spider.at))
        goal = g->spider.at.x < g->player.x ? FIELD_WIDTH : 0;
    return (game_input){.right = CLAMP(goal - g->player.x, -SPEED, SPEED),
                        .fire = true,
                        .clicked = g->phase == PHASE_MENU};
}
