#include "designs/replay.h"
#include "designs/screen.h"
#include "support/support.h"

// NOLINTNEXTLINE(bugprone-suspicious-include): a design is one source file
#include "designs/breakout/breakout.c"

enum { BLANKING_CLOCKS = 44 * 800 };

static const controls NOTHING = {0}, SERVE = {.serve = true};

// Clocks the rules and their RAM from a frame_tick until they idle. Returns the last sound made.
static sound play(breakout *r, controls held)
{
    sound heard = SILENCE;
    int clock = 0;
    do {
        bool found = r->bricks.found;
        bricks_tick(&r->bricks, share_bricks(r->game, found, 0));
        game_tick(&r->game, false, clock == 0, held, found);
        heard = r->game.sound == SILENCE ? heard : r->game.sound;
    } while (r->game.step != IDLE && ++clock < BLANKING_CLOCKS);
    assert_int_equal(r->game.step, IDLE);
    return heard;
}

static sound play_until_a_sound(breakout *r)
{
    sound heard = SILENCE;
    for (int frame = 0; frame < 500 && heard == SILENCE; frame++)
        heard = play(r, NOTHING);
    return heard;
}

static breakout switched_on(void)
{
    breakout r = breakout_power_on;
    play(&r, NOTHING); // lays the wall
    return r;
}

static breakout rally(ball flying)
{
    breakout r = switched_on();
    r.game.phase = PLAYING;
    r.game.ball = flying;
    return r;
}

static void keep_one_brick(breakout *r, unsigned cell)
{
    r->bricks = (bricks){0};
    r->bricks.cells[cell] = true;
    r->game.bricks_left = 1;
}

static vga_pins tick(void *design)
{
    return breakout_tick(design, (breakout_in){0}).vga;
}

static screen *shoot(breakout r)
{
    return screen_shoot(tick, &r, &r.sync);
}

static void the_left_wall_is_six_layers_of_six_colours(void **state G_GNUC_UNUSED)
{
    const colour top_bits[] = {0x800, 0x880, 0x080, 0x088, 0x008, 0x808};
    g_autofree screen *picture = shoot(switched_on());
    for (int layer = 0; layer < 6; layer++) {
        colour face = picture->pixels[80][70 + 16 * layer];
        assert_int_equal(face & 0x888, top_bits[layer]);
        screen_box first = {66 + 16 * layer, 66, 10, 26};
        screen_assert_box(picture, (screen_box){0, 64, 640, 32}, face, first);
        assert_int_equal(screen_count(picture, SCREEN_WHOLE, face), 12 * 10 * 26);
    }
    screen_assert_box(picture, SCREEN_WHOLE, ICE, (screen_box){608, 232, 8, 48});
    screen_assert_text(picture, 256, 192, 4, GOLD, "BREAKOUT");
}

static void the_ball_rides_the_paddle_until_it_is_served(void **state G_GNUC_UNUSED)
{
    breakout r = switched_on();
    for (int frame = 1; frame < 50; frame++) {
        play(&r, (controls){.up = true});
        assert_int_equal(r.game.paddle_y, MAX(224 - 5 * frame, 64));
        assert_true(r.game.ball.x == 600 && r.game.ball.y == r.game.paddle_y + 28);
    }
    play(&r, (controls){.up = true, .down = true});
    assert_int_equal(r.game.paddle_y, 64);
    for (int frame = 0; frame < 100; frame++)
        play(&r, (controls){.down = true});
    assert_int_equal(r.game.paddle_y, 384);
    play(&r, SERVE);
    play(&r, NOTHING);
    assert_true(r.game.ball.x < 600 && r.game.ball.y < 412);
}

static void a_brick_vanishes_bounces_the_ball_and_scores_its_depth(void **state G_GNUC_UNUSED)
{
    for (unsigned layer = 0; layer < 6; layer++) {
        breakout r = rally((ball){.x = 170, .y = 196, .down = true});
        keep_one_brick(&r, 6 * LAYERS + layer);
        assert_int_equal(play_until_a_sound(&r), BRICK_BEEP);
        assert_false(r.bricks.cells[6 * LAYERS + layer]);
        assert_true(r.game.ball.right && r.game.ball.down);
        assert_true(r.game.score == 6 - layer && r.game.best == 6 - layer);
    }
}

static void a_ball_on_a_seam_breaks_both_bricks(void **state G_GNUC_UNUSED)
{
    breakout r = rally((ball){.x = 161, .y = 220});
    assert_int_equal(play(&r, NOTHING), BRICK_BEEP);
    assert_true(r.game.bricks_left == 70 && r.game.score == 2 && r.game.ball.right);
    g_autofree screen *picture = shoot(r);
    assert_true(picture->pixels[208][150] == SKY && picture->pixels[240][150] == SKY);
}

static void the_fastest_ball_cannot_jump_a_brick(void **state G_GNUC_UNUSED)
{
    for (unsigned slope = 0; slope < 5; slope++)
        for (unsigned x = 160; x < 172; x++) {
            breakout r = rally((ball){.x = x, .y = 212, .slope = slope, .returns = RETURNS_MAX});
            r.game.level_boost = LEVEL_BOOST_MAX;
            keep_one_brick(&r, 6 * LAYERS + 5);
            assert_int_equal(play_until_a_sound(&r), BRICK_BEEP);
            assert_true(r.game.ball.right && r.game.ball.x >= 160);
        }
}

static void three_walls_bounce_the_ball(void **state G_GNUC_UNUSED)
{
    breakout top = rally((ball){.x = 400, .y = 65, .slope = 4});
    breakout bottom = rally((ball){.x = 400, .y = 439, .down = true, .slope = 4});
    breakout back = rally((ball){.x = 17, .y = 200});
    assert_true(play(&top, NOTHING) == WALL_BEEP && top.game.ball.down);
    assert_true(play(&bottom, NOTHING) == WALL_BEEP && !bottom.game.ball.down);
    assert_true(play(&back, NOTHING) == WALL_BEEP && back.game.ball.right);
}

static void the_paddle_aims_what_it_touches_and_a_miss_costs_a_life(void **state G_GNUC_UNUSED)
{
    for (int y = 205; y < 300; y++) {
        breakout r = rally((ball){.x = 600, .y = y, .right = true, .down = y > 250});
        bool touches = y + BALL_SIZE > 224 && y < 224 + PADDLE_HEIGHT;
        assert_int_equal(play_until_a_sound(&r), touches ? PADDLE_BEEP : LOST_BEEP);
        assert_int_equal(r.game.lives, touches ? 3 : 2);
        assert_int_equal(r.game.phase, touches ? PLAYING : NEXT_BALL);
        if (touches) {
            assert_int_equal(r.game.ball.down, y >= 252);
            assert_int_equal(r.game.ball.slope, abs((y - 216) / 8 - 4));
        }
    }
}

static void the_last_life_ends_the_game_and_the_best_score_stays(void **state G_GNUC_UNUSED)
{
    breakout r = rally((ball){.x = 630, .y = 100, .right = true});
    r.game.lives = 1;
    r.game.level = 2;
    r.game.score = r.game.best = 0x0123;
    keep_one_brick(&r, 2 * LAYERS);
    for (int frame = 0; frame < 50; frame++)
        play(&r, SERVE); // a held button does not skip the ending
    assert_true(r.game.phase == OVER && r.game.lives == 0);
    g_autofree screen *picture = shoot(r);
    screen_assert_text(picture, 256, 192, 4, GOLD, "GAME OVER");

    play(&r, NOTHING);
    for (int frame = 0; frame < 50; frame++)
        play(&r, SERVE);
    assert_true(r.game.phase == TITLE && r.game.lives == 3 && r.game.level == 1);
    assert_true(r.game.score == 0 && r.game.best == 0x0123 && r.game.bricks_left == 72);
}

static void a_cleared_wall_brings_a_new_one_a_life_and_a_faster_ball(void **state G_GNUC_UNUSED)
{
    const unsigned sizes[] = {42, 40, 46, 72}, lives[] = {4, 5, 5, 5}, speeds[] = {6, 7, 8, 8};
    breakout r = switched_on();
    for (unsigned i = 0; i < 4; i++) {
        r.game.phase = PLAYING;
        r.game.ball = (ball){.x = 161, .y = 200};
        keep_one_brick(&r, 6 * LAYERS + 5);
        play(&r, NOTHING);
        assert_int_equal(play(&r, NOTHING), CLEARED_BEEP);
        assert_int_equal(r.game.level, i + 2);
        assert_int_equal(r.game.lives, lives[i]);
        assert_int_equal(r.game.bricks_left, sizes[i]);

        play(&r, SERVE);
        r.game.ball.slope = 0;
        play(&r, NOTHING);
        assert_int_equal(r.game.ball.x, REST_X - speeds[i]);
    }
}

static void the_heading_shows_score_best_level_and_lives(void **state G_GNUC_UNUSED)
{
    breakout r = switched_on();
    r.game.score = 0x1234;
    r.game.best = 0x5678;
    r.game.level = 0x19;
    r.game.lives = 4;
    g_autofree screen *picture = shoot(r);
    screen_assert_text(picture, 0, 8, 2, STEEL, "  SCORE     BEST       LEVEL     LIVES  ");
    screen_assert_text(picture, 0, 32, 2, GOLD, "  1234      5678       19               ");
    screen_assert_text(picture, 528, 32, 2, HEART, "**** ");
}

static void the_score_stops_at_9999(void **state G_GNUC_UNUSED)
{
    breakout r = rally((ball){.x = 161, .y = 220});
    r.game.score = r.game.best = 0x9998;
    play(&r, NOTHING);
    assert_true(r.game.score == 0x9999 && r.game.best == 0x9999);
}

static int points(unsigned digits)
{
    return digits == 0 ? 0 : points(digits >> 4) * 10 + (int)(digits & 0xF);
}

// What the standing bricks are worth.
static int worth(const breakout *r)
{
    int count = 0, total = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        count += r->bricks.cells[cell];
        total += r->bricks.cells[cell] * (LAYERS_USED - cell % LAYERS);
    }
    assert_int_equal(count, r->game.bricks_left);
    return total;
}

static sound play_checked(breakout *r, controls held)
{
    breakout before = *r;
    sound heard = play(r, held);
    game g = r->game;
    assert_in_range(g.ball.x, FIELD_LEFT, BALL_X_MAX);
    assert_in_range(g.ball.y, FIELD_TOP, FIELD_BOTTOM - BALL_SIZE);
    assert_in_range(g.paddle_y, FIELD_TOP, PADDLE_Y_MAX);
    assert_true(g.lives <= LIVES_MAX && (g.lives == 0) == (g.phase == OVER) && g.best >= g.score);
    for (unsigned corner = 0; corner < 4; corner++) {
        unsigned x = g.ball.x + corner % 2 * 7, y = g.ball.y + corner / 2 * 7;
        assert_false(among_bricks(x) && r->bricks.cells[cell_at(x, y)]);
    }
    if (before.game.phase == PLAYING && g.phase == PLAYING) {
        assert_int_equal(points(g.score),
                         MIN(9999, points(before.game.score) + worth(&before) - worth(r)));
        assert_true(g.ball.x != before.game.ball.x || heard != SILENCE);
    }
    return heard;
}

// Mostly follows the ball, with a wandering aim.
static controls player(GRand *random, game g, controls was)
{
    int below = g.ball.y - REST_Y - g.paddle_y + g_rand_int_range(random, -20, 20);
    return (controls){below<-8, below> 8, replay_fidget(random, was.serve)};
}

static void a_million_random_frames_break_no_rule(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    breakout r = switched_on();
    controls held = NOTHING;
    int heard[8] = {0}, frames_away = 0;
    for (int frame = 0; frame < REPLAY_RANDOM_STEPS; frame++) {
        held = player(random, r.game, held);
        heard[play_checked(&r, held)]++;
        frames_away = r.game.ball.x > 580 ? 0 : frames_away + 1;
        assert_true(frames_away < 30 * 60); // it always comes back
    }
    assert_true(heard[CLEARED_BEEP] > 50 && heard[LOST_BEEP] > 50);
}

static void a_thousand_full_frames_show_the_game(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) script = g_string_new(NULL);
    breakout r = switched_on();
    controls held = NOTHING;
    for (int frame = 0; frame < REPLAY_FRAMES; frame++) {
        held = player(random, r.game, held);
        replay_hold(script, "up", held.up);
        replay_hold(script, "down", held.down);
        replay_hold(script, "serve", held.serve);
        replay_next_frame(script);
        replay_expect_pixel(script, r.game.ball.x + 4, r.game.ball.y, WHITE);
        play_checked(&r, held);
        replay_expect_signal(script, "game.paddle_y", r.game.paddle_y);
        replay_expect_signal(script, "game.bricks_left", r.game.bricks_left);
        replay_expect_signal(script, "game.score", r.game.score);
    }
    assert_true(r.game.score > 0);
    replay_run("breakout", script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_left_wall_is_six_layers_of_six_colours),
        cmocka_unit_test(the_ball_rides_the_paddle_until_it_is_served),
        cmocka_unit_test(a_brick_vanishes_bounces_the_ball_and_scores_its_depth),
        cmocka_unit_test(a_ball_on_a_seam_breaks_both_bricks),
        cmocka_unit_test(the_fastest_ball_cannot_jump_a_brick),
        cmocka_unit_test(three_walls_bounce_the_ball),
        cmocka_unit_test(the_paddle_aims_what_it_touches_and_a_miss_costs_a_life),
        cmocka_unit_test(the_last_life_ends_the_game_and_the_best_score_stays),
        cmocka_unit_test(a_cleared_wall_brings_a_new_one_a_life_and_a_faster_ball),
        cmocka_unit_test(the_heading_shows_score_best_level_and_lives),
        cmocka_unit_test(the_score_stops_at_9999),
        cmocka_unit_test(a_million_random_frames_break_no_rule),
        cmocka_unit_test(a_thousand_full_frames_show_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
