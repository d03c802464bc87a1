// Centipede's rules, one at a time, on the game's own code.
#include "centipede/bot.h"
#include "designs/centipede/software/view.h"
#include "support/support.h"

#include <string.h>

enum { NEVER = 1000000, START_X = (FIELD_WIDTH - CELL) / 2, START_Y = BOTTOM_ROW * CELL };

static void idle(game *g, int frames)
{
    for (int i = 0; i < frames; i++)
        game_step(g, (game_input){0});
}

static void idle_until(game *g, game_phase phase)
{
    for (int i = 0; g->phase != phase; i++) {
        assert_true(i < 10000);
        idle(g, 1);
    }
}

static game started(uint32_t seed)
{
    game g;
    bot_new_game(&g, seed);
    game_step(&g, (game_input){.clicked = true});
    idle_until(&g, PHASE_PLAY);
    return g;
}

// No mushrooms and no pests.
static game bare(void)
{
    game g = started(1);
    memset(g.field, BARE, sizeof g.field);
    g.spider.wait = g.flea.wait = g.scorpion.wait = NEVER;
    return g;
}

static int count_ground(const game *g, ground kind)
{
    int count = 0;
    for (int i = 0; i < ROWS * COLUMNS; i++)
        count += g->field[i / COLUMNS][i % COLUMNS] == kind;
    return count;
}

static int count_bullets(const game *g)
{
    int count = 0;
    for (int i = 0; i < BULLETS; i++)
        count += g->bullets[i].look != PICTURE_NONE;
    return count;
}

static void lay_centipede(game *g, int head_column, int row)
{
    for (int i = 0; i < SEGMENTS; i++)
        g->segments[i] =
            (segment){true, {head_column - i, row}, {head_column - i + 1, row}, 1, false};
    g->stride = 0;
}

// The bullet is level with the target after its next step.
static void shoot(game *g, thing target)
{
    g->bullets[0] = (thing){target.x, target.y + CELL / 2, PICTURE_SHOT};
    idle(g, 1);
}

static void only_fire_leaves_the_menu(void **state G_GNUC_UNUSED)
{
    game g;
    bot_new_game(&g, 1);
    for (int i = 0; i < 1000; i++)
        game_step(&g, (game_input){.right = 3});
    assert_int_equal(g.phase, PHASE_MENU);
    game_step(&g, (game_input){.clicked = true});
    assert_int_equal(g.phase, PHASE_READY);
    assert_int_equal(g.lives, 3);
}

static void each_round_has_new_random_mushrooms(void **state G_GNUC_UNUSED)
{
    game g = started(1), same = started(1), other = started(2);
    assert_in_range(count_ground(&g, MUSHROOM), 50, 60);
    assert_memory_equal(g.field, same.field, sizeof g.field);
    assert_memory_not_equal(g.field, other.field, sizeof g.field);
    memset(g.segments, 0, sizeof g.segments);
    idle(&g, 1);
    assert_int_equal(g.wave, 2);
    assert_memory_not_equal(g.field, same.field, sizeof g.field);
}

static void one_hit_clears_a_mushroom_for_50(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.player.x = 20 * CELL;
    g.field[20][20] = g.field[19][20] = MUSHROOM;
    game_step(&g, (game_input){.clicked = true});
    idle(&g, 40);
    assert_int_equal(g.field[20][20], BARE);
    assert_int_equal(g.field[19][20], MUSHROOM);
    assert_int_equal(g.score, 50);
}

static void mushrooms_block_the_player(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.player = (thing){10 * CELL, 26 * CELL, PICTURE_PLAYER};
    g.field[26][12] = MUSHROOM;
    for (int i = 0; i < 10; i++)
        game_step(&g, (game_input){.right = 200});
    assert_in_range(g.player.x, 11 * CELL, 11 * CELL + 4);
}

static void the_trackball_moves_the_player_within_its_rows(void **state G_GNUC_UNUSED)
{
    game g = bare();
    game_step(&g, (game_input){.right = -7, .up = 3});
    assert_int_equal(g.player.x, START_X - 7);
    assert_int_equal(g.player.y, START_Y - 3);
    for (int i = 0; i < 30; i++)
        game_step(&g, (game_input){.right = 255, .up = 255});
    assert_int_equal(g.player.x, FIELD_WIDTH - CELL);
    assert_int_equal(g.player.y, PLAYER_ROW * CELL);
    for (int i = 0; i < 30; i++)
        game_step(&g, (game_input){.right = -255, .up = -255});
    assert_int_equal(g.player.x, 0);
    assert_int_equal(g.player.y, START_Y);
}

static void at_most_30_bullets_fly(void **state G_GNUC_UNUSED)
{
    game g = bare();
    for (int i = 1; i <= 40; i++) {
        game_step(&g, (game_input){.clicked = true});
        assert_int_equal(count_bullets(&g), MIN(i, 30));
    }
}

static void holding_fire_repeats(void **state G_GNUC_UNUSED)
{
    game g = bare();
    for (int i = 0; i < 40; i++)
        game_step(&g, (game_input){.fire = true});
    assert_int_equal(count_bullets(&g), 3);
}

static void ten_segments_glide_in_from_the_top_left(void **state G_GNUC_UNUSED)
{
    game g = bare();
    for (int frame = 0; frame < 100; frame++) {
        for (int i = 0; i < 10; i++) {
            assert_int_equal(crawl_thing(&g, i).x, 4 * frame - (i + 1) * CELL);
            assert_int_equal(crawl_thing(&g, i).y, CELL);
            assert_int_equal(crawl_is_head(&g, i), i == 0);
        }
        idle(&g, 1);
    }
}

static void assert_all_turned(game *g, int column, int row, int heading)
{
    for (int i = 0; i < SEGMENTS; i++) {
        for (int frames = 0; g->segments[i].from.row != row; frames++) {
            assert_true(frames < 300);
            idle(g, 1);
        }
        assert_int_equal(g->segments[i].from.column, column);
        assert_int_equal(g->segments[i].to.column, column + heading);
    }
}

static void the_centipede_drops_and_turns_at_edges_and_mushrooms(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.field[3][15] = MUSHROOM;
    assert_all_turned(&g, COLUMNS - 1, 2, -1);
    assert_all_turned(&g, 0, 3, 1);
    assert_all_turned(&g, 14, 4, -1);
}

static void a_shot_body_scores_200_splits_and_leaves_a_mushroom(void **state G_GNUC_UNUSED)
{
    game g = bare();
    lay_centipede(&g, 20, 10);
    shoot(&g, crawl_thing(&g, 4));
    assert_int_equal(g.score, 200);
    assert_false(g.segments[4].alive);
    assert_int_equal(g.field[10][17], MUSHROOM);
    assert_true(crawl_is_head(&g, 5));
    idle(&g, 40);
    for (int i = 0; i < SEGMENTS; i++) {
        if (i != 4)
            assert_int_equal(g.segments[i].heading, i < 4 ? 1 : -1);
    }
}

static void a_shot_head_scores_300(void **state G_GNUC_UNUSED)
{
    game g = bare();
    lay_centipede(&g, 20, 10);
    shoot(&g, crawl_thing(&g, 0));
    assert_int_equal(g.score, 300);
    assert_true(crawl_is_head(&g, 1));
    assert_int_equal(g.highscore, 300);
}

static void later_waves_are_faster(void **state G_GNUC_UNUSED)
{
    game g = bare();
    for (int wave = 1, slower = 0; wave <= 8; wave++) {
        assert_int_equal(g.wave, wave);
        idle(&g, 20);
        assert_true(crawl_thing(&g, 0).x > slower);
        slower = crawl_thing(&g, 0).x;
        memset(g.segments, 0, sizeof g.segments);
        idle(&g, 1);
        idle_until(&g, PHASE_PLAY);
    }
}

static void the_spider_bounces_in_the_lower_half(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.spider.wait = 0;
    int turns = 0;
    for (int i = 0; i < 2000; i++) {
        int dy = g.spider.dy;
        pests_step(&g);
        turns += g.spider.dy == -dy;
        assert_in_range(g.spider.at.x, 0, FIELD_WIDTH - CELL);
        assert_in_range(g.spider.at.y, FIELD_HEIGHT / 2, FIELD_HEIGHT - CELL);
    }
    assert_in_range(turns, 17, 19);
}

static void a_shot_spider_scores_600_and_returns_elsewhere(void **state G_GNUC_UNUSED)
{
    game g = bare();
    int last_x = -1;
    g.spider.wait = 0;
    for (int i = 1; i <= 5; i++) {
        for (int frames = 0; !g.spider.at.look; frames++) {
            assert_true(frames < 400);
            pests_step(&g);
        }
        assert_int_not_equal(g.spider.at.x, last_x);
        last_x = g.spider.at.x;
        shoot(&g, g.spider.at);
        assert_int_equal(g.score, 600 * i);
        assert_int_equal(g.spider.at.look, PICTURE_NONE);
    }
}

static void the_centipede_the_spider_and_the_flea_each_take_a_life(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.player.y = 25 * CELL;
    lay_centipede(&g, 15, 25);
    idle(&g, 30);
    assert_int_equal(g.lives, 2);
    idle_until(&g, PHASE_PLAY);
    g.spider.at = (thing){g.player.x, g.player.y, PICTURE_SPIDER};
    idle(&g, 1);
    assert_int_equal(g.lives, 1);
    idle_until(&g, PHASE_PLAY);
    g.flea.at = (thing){g.player.x, g.player.y, PICTURE_FLEA};
    idle(&g, 1);
    assert_int_equal(g.lives, 0);
    idle_until(&g, PHASE_OVER);
    idle_until(&g, PHASE_MENU);
}

static void a_centipede_at_the_bottom_takes_a_life(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.player.x = 0;
    lay_centipede(&g, COLUMNS - 3, BOTTOM_ROW - 1);
    idle(&g, 11);
    assert_int_equal(g.lives, 3);
    idle(&g, 1);
    assert_int_equal(crawl_thing(&g, 0).y, START_Y);
    assert_int_equal(g.lives, 2);
}

static void the_flea_sows_mushrooms_from_wave_2_and_takes_two_hits(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.flea.wait = 0;
    idle(&g, 10);
    assert_int_equal(g.flea.at.look, PICTURE_NONE);
    g.wave = 2;
    idle(&g, 80);
    int sown = 0;
    for (int row = 0; row < ROWS; row++)
        sown += g.field[row][g.flea.at.x / CELL] == MUSHROOM;
    assert_true(sown > 0);
    assert_int_equal(sown, count_ground(&g, MUSHROOM));
    shoot(&g, g.flea.at);
    assert_int_equal(g.score, 0);
    shoot(&g, g.flea.at);
    assert_int_equal(g.score, 200);
}

static void the_scorpion_poisons_its_row_and_scores_1000(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.wave = 3;
    g.scorpion.wait = 0;
    idle(&g, 1);
    int row = g.scorpion.at.y / CELL;
    g.field[row][2] = g.field[row][COLUMNS - 3] = g.field[row + 1][2] = MUSHROOM;
    idle(&g, 60);
    assert_int_equal(count_ground(&g, POISONED), 1);
    shoot(&g, g.scorpion.at);
    assert_int_equal(g.score, 1000);
}

static void poison_sends_the_centipede_straight_down(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.field[1][5] = POISONED;
    for (int i = 0; i < 200 && g.segments[0].from.row < PLAYER_ROW; i++)
        idle(&g, 1);
    assert_int_equal(g.segments[0].from.row, PLAYER_ROW);
    for (int i = 0; i < SEGMENTS; i++)
        assert_int_equal(g.segments[i].from.column, 4);
    assert_int_equal(g.segments[0].to.row, PLAYER_ROW);
}

static void only_solid_pixels_collide(void **state G_GNUC_UNUSED)
{
    shapes s = {.rows = {[PICTURE_PLAYER][3] = 1 << 2,
                         [PICTURE_SPIDER][9] = 1 << 14,
                         [PICTURE_SPIDER + 1][0] = 1}};
    const struct {
        unsigned flags, feet;
        int x, y; // the one place at which the spider's pixel is on the player's
    } cases[] = {{0, STATUS_SLOW_FEET, -12, -6},
                 {LOOK_MIRRORED, 0, 1, -6},
                 {LOOK_SLOW_FEET, STATUS_SLOW_FEET, 2, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        s.feet = cases[i].feet;
        for (int x = -20; x <= 20; x++) {
            for (int y = -20; y <= 20; y++)
                assert_int_equal(shapes_touch(&s, (thing){0, 0, PICTURE_PLAYER},
                                              (thing){x, y, PICTURE_SPIDER | cases[i].flags}),
                                 x == cases[i].x && y == cases[i].y);
        }
    }
}

static void the_top_row_shows_score_high_score_and_lives(void **state G_GNUC_UNUSED)
{
    game g = bare();
    g.score = 1250;
    g.highscore = 48000;
    g.lives = 2;
    view v;
    view_draw(&v, &g);
    char text[COLUMNS + 1] = "";
    for (int i = 0; i < COLUMNS; i++) {
        int tile = v.tiles[0][i] % TILE_PICTURES;
        text[i] = (char)(tile == TILE_LIFE ? '^' : tile == TILE_BLANK ? ' ' : tile);
    }
    assert_string_equal(text, " SCORE 001250   HIGH 048000   LIVES ^^  ");
}

static uint32_t final_score(uint32_t seed, bool moves)
{
    game g = started(seed);
    view v;
    for (int frames = 0; g.phase != PHASE_OVER; frames++) {
        assert_true(frames < 100000);
        game_step(&g, moves ? bot_choose(&g) : (game_input){.fire = true});
        if (frames % 16 == 0)
            view_draw(&v, &g);
    }
    return g.score;
}

static void every_game_ends_and_skill_pays(void **state G_GNUC_UNUSED)
{
    uint32_t skilled = 0, still = 0;
    for (uint32_t seed = 1; seed <= 10; seed++) {
        skilled += final_score(seed, true);
        still += final_score(seed, false);
    }
    assert_true(skilled > still * 3 / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_fire_leaves_the_menu),
        cmocka_unit_test(each_round_has_new_random_mushrooms),
        cmocka_unit_test(one_hit_clears_a_mushroom_for_50),
        cmocka_unit_test(mushrooms_block_the_player),
        cmocka_unit_test(the_trackball_moves_the_player_within_its_rows),
        cmocka_unit_test(at_most_30_bullets_fly),
        cmocka_unit_test(holding_fire_repeats),
        cmocka_unit_test(ten_segments_glide_in_from_the_top_left),
        cmocka_unit_test(the_centipede_drops_and_turns_at_edges_and_mushrooms),
        cmocka_unit_test(a_shot_body_scores_200_splits_and_leaves_a_mushroom),
        cmocka_unit_test(a_shot_head_scores_300),
        cmocka_unit_test(later_waves_are_faster),
        cmocka_unit_test(the_spider_bounces_in_the_lower_half),
        cmocka_unit_test(a_shot_spider_scores_600_and_returns_elsewhere),
        cmocka_unit_test(the_centipede_the_spider_and_the_flea_each_take_a_life),
        cmocka_unit_test(a_centipede_at_the_bottom_takes_a_life),
        cmocka_unit_test(the_flea_sows_mushrooms_from_wave_2_and_takes_two_hits),
        cmocka_unit_test(the_scorpion_poisons_its_row_and_scores_1000),
        cmocka_unit_test(poison_sends_the_centipede_straight_down),
        cmocka_unit_test(only_solid_pixels_collide),
        cmocka_unit_test(the_top_row_shows_score_high_score_and_lives),
        cmocka_unit_test(every_game_ends_and_skill_pays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
