#include "designs/replay.h"
#include "designs/screen.h"
#include "support/support.h"

// NOLINTNEXTLINE(bugprone-suspicious-include): a design is one source file
#include "designs/pingpong/pingpong.c"

// One frame. Returns the last sound that it made.
static sound play(game *g, bool left, bool right)
{
    sound heard = SILENCE;
    for (unsigned step = 1; step <= SEQUENCER_STEPS; step++) {
        game_tick(g, false, step, left, right);
        heard = g->sound == SILENCE ? heard : g->sound;
    }
    return heard;
}

static game rally(int x, int y, bool right, int vy)
{
    game g = NEW_GAME;
    g.phase = PLAYING;
    g.ball = (ball){.x = x * PIXEL, .y = y * PIXEL, .right = right, .pace = 16, .vy = vy};
    return g;
}

// A level ball, one frame from a paddle that rests at the bottom, `offset` below its middle.
static game shot_at(bool right, int offset)
{
    game g = rally(right ? RIGHT_X - 12 : LEFT_X + 12, 450 + offset, right, 0);
    g.left.y = g.right.y = 430;
    return g;
}

static vga_pins tick(void *design)
{
    return pingpong_tick(design, (pingpong_in){0}).vga;
}

static screen *shoot(game g)
{
    pingpong r = {.game = g};
    return screen_shoot(tick, &r, &r.sync);
}

static void held_moves_down_and_released_moves_up_within_0_to_430(void **state G_GNUC_UNUSED)
{
    game g = NEW_GAME;
    for (int frame = 1; frame < 100; frame++) {
        play(&g, true, false);
        assert_int_equal(g.left.y, MIN(215 + 5 * frame, 430));
        assert_int_equal(g.right.y, MAX(215 - 5 * frame, 0));
    }
    play(&g, false, true);
    assert_true(g.left.y == 425 && g.right.y == 5);
}

static void the_walls_are_elastic(void **state G_GNUC_UNUSED)
{
    game g = rally(300, 1, true, -15);
    assert_int_equal(play(&g, false, false), WALL_BEEP);
    assert_true(g.ball.y == 11 && g.ball.vy == 15 && g.ball.right && g.ball.pace == 16);
    g = rally(300, 469, false, 15);
    assert_int_equal(play(&g, false, false), WALL_BEEP);
    assert_true(g.ball.y == BALL_Y_MAX - 11 && g.ball.vy == -15 && !g.ball.right);
}

static void a_central_hit_speeds_the_ball_and_a_glancing_one_slows_it(void **state G_GNUC_UNUSED)
{
    for (int right = 0; right < 2; right++)
        for (int offset = -35; offset <= 20; offset++) {
            game g = shot_at(right, offset);
            int away = abs(offset);
            assert_int_equal(play(&g, true, true), away < 30 ? PADDLE_BEEP : SILENCE);
            assert_int_equal(g.ball.right, away < 30 ? !right : right);
            assert_int_equal(g.ball.pace, away <= 10 ? 18 : away >= 20 && away < 30 ? 14 : 16);
            assert_int_equal(g.ball.vy, 0); // a paddle at rest gives no spin
        }
}

static void a_moving_paddle_adds_to_or_takes_from_vy(void **state G_GNUC_UNUSED)
{
    for (int right = 0; right < 2; right++)
        for (int down = 0; down < 2; down++) {
            game g = rally(right ? RIGHT_X - 12 : LEFT_X + 12, 235, right, 5);
            play(&g, right ? !down : down, right ? down : !down);
            assert_int_equal(g.ball.vy, down ? 9 : 1);
        }
}

static void pace_and_spin_have_limits(void **state G_GNUC_UNUSED)
{
    ball fast = {.pace = PACE_MAX, .vy = VY_MAX}, slow = {.pace = PACE_MIN, .vy = -VY_MAX};
    ball_return(&fast, GOOD, (paddle){.moving = true, .down = true});
    ball_return(&slow, GLANCING, (paddle){.moving = true});
    assert_true(fast.pace == PACE_MAX && fast.vy == VY_MAX);
    assert_true(slow.pace == PACE_MIN && slow.vy == -VY_MAX);
}

static void a_ball_that_goes_out_scores_and_is_served_after_a_pause(void **state G_GNUC_UNUSED)
{
    for (int right = 0; right < 2; right++) {
        game g = rally(right ? 628 : 2, 100, right, 1);
        assert_int_equal(play(&g, true, true), OUT_BEEP);
        assert_true(g.left_score == right && g.right_score == !right);
        for (int frame = 0; frame <= 60; frame++) {
            assert_int_equal(g.ball.x, 315 * PIXEL);
            play(&g, true, true);
        }
        assert_int_equal(g.ball.x, (right ? 318 : 312) * PIXEL);
    }
}

static void the_first_to_eleven_wins_and_a_new_match_follows(void **state G_GNUC_UNUSED)
{
    game g = rally(628, 100, true, 1);
    g.left_score = 0x10;
    g.right_score = 0x09;
    play(&g, true, true);
    g_autofree screen *picture = shoot(g);
    screen_assert_text(picture, 192, 32, 4, WHITE, "11");
    screen_assert_text(picture, 384, 32, 4, WHITE, "09");
    screen_assert_text(picture, 224, 384, 2, WHITE, "BLUE    WINS!");
    for (int frame = 0; frame < MATCH_PAUSE; frame++)
        play(&g, true, true);
    assert_true(g.phase == SERVING && g.left_score == 0 && g.right_score == 0);
}

static void the_layers_stack_over_black(void **state G_GNUC_UNUSED)
{
    g_autofree screen *picture = shoot(rally(100, 100, true, 1));
    assert_int_equal(screen_count(picture, (screen_box){0, 0, 16, 480}, BLACK), 16 * 480);
    for (int y = 200; y < 210; y++)
        for (int x = 200; x < 210; x++)
            assert_int_equal(picture->pixels[y][x], (x ^ y) & 1 ? GREEN : BLACK);
    screen_assert_box(picture, (screen_box){50, 200, 200, 80}, WHITE,
                      (screen_box){50, 238, 200, 4});
    assert_int_equal(screen_count(picture, (screen_box){316, 0, 8, 480}, BLACK), 8 * 480);
    screen_assert_box(picture, SCREEN_WHOLE, BLUE, (screen_box){32, 215, 10, 50});
    screen_assert_box(picture, SCREEN_WHOLE, RED, (screen_box){598, 215, 10, 50});
}

static void the_ball_is_the_round_bitmap_on_top_of_everything(void **state G_GNUC_UNUSED)
{
    const int widths[10] = {4, 8, 8, 10, 10, 10, 10, 8, 8, 4};
    const int corners[][2] = {{0, 0}, {315, 235}, {30, 230}, {630, 470}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        int x = corners[i][0], y = corners[i][1];
        g_autofree screen *picture = shoot(rally(x, y, true, 1));
        for (int row = 0; row < 10; row++)
            screen_assert_box(picture, (screen_box){0, y + row, 640, 1}, ORANGE,
                              (screen_box){x + 5 - widths[row] / 2, y + row, widths[row], 1});
        assert_int_equal(screen_count(picture, SCREEN_WHOLE, ORANGE), 80);
    }
}

static unsigned points(unsigned digits)
{
    assert_in_range(digits & 0xF, 0, 9);
    return (digits >> 4) * 10 + (digits & 0xF);
}

static sound play_checked(game *g, bool left, bool right)
{
    game before = *g;
    sound heard = play(g, left, right);
    assert_in_range(g->ball.x, 0, BALL_X_MAX);
    assert_in_range(g->ball.y, 0, BALL_Y_MAX);
    assert_true(g->left.y <= 430 && g->right.y <= 430);
    assert_in_range(g->ball.pace, PACE_MIN, PACE_MAX);
    assert_in_range(abs(g->ball.vy), 1, VY_MAX);
    assert_int_equal(g->phase == WON, g->left_score == 0x11 || g->right_score == 0x11);
    if (before.phase == PLAYING) {
        bool out = heard == OUT_BEEP;
        assert_int_equal(points(g->left_score), points(before.left_score) + (out && g->ball.right));
        assert_int_equal(points(g->right_score),
                         points(before.right_score) + (out && !g->ball.right));
        assert_int_not_equal(g->ball.x, before.ball.x);
        assert_int_equal(g->ball.right != before.ball.right, heard == PADDLE_BEEP);
    }
    return heard;
}

// Follows the ball, with a wandering aim.
static bool chase(GRand *random, game g, paddle mine)
{
    return to_pixels(g.ball.y) - 20 - mine.y > g_rand_int_range(random, -100, 100);
}

static void a_million_random_frames_break_no_rule(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    game g = NEW_GAME;
    int heard[4] = {0};
    bool left = false;
    for (int frame = 0; frame < REPLAY_RANDOM_STEPS; frame++) {
        left = frame % 10000 < 5000 ? replay_fidget(random, left) : chase(random, g, g.left);
        heard[play_checked(&g, left, chase(random, g, g.right))]++;
    }
    assert_true(heard[WALL_BEEP] > 500 && heard[PADDLE_BEEP] > 500 && heard[OUT_BEEP] > 500);
}

static void a_thousand_full_frames_show_the_game(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) script = g_string_new(NULL);
    game g = NEW_GAME;
    bool left = false;
    for (int frame = 0; frame < REPLAY_FRAMES; frame++) {
        left = replay_fidget(random, left);
        bool right = chase(random, g, g.right);
        replay_hold(script, "left", left);
        replay_hold(script, "right", right);
        replay_next_frame(script);
        replay_expect_pixel(script, g.ball.x / PIXEL + 5, g.ball.y / PIXEL, ORANGE);
        play_checked(&g, left, right);
        replay_expect_signal(script, "game.left.y", g.left.y);
        replay_expect_signal(script, "game.right.y", g.right.y);
        replay_expect_signal(script, "game.left_score", g.left_score);
        replay_expect_signal(script, "game.right_score", g.right_score);
    }
    assert_true(g.left_score + g.right_score > 0);
    replay_run("pingpong", script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(held_moves_down_and_released_moves_up_within_0_to_430),
        cmocka_unit_test(the_walls_are_elastic),
        cmocka_unit_test(a_central_hit_speeds_the_ball_and_a_glancing_one_slows_it),
        cmocka_unit_test(a_moving_paddle_adds_to_or_takes_from_vy),
        cmocka_unit_test(pace_and_spin_have_limits),
        cmocka_unit_test(a_ball_that_goes_out_scores_and_is_served_after_a_pause),
        cmocka_unit_test(the_first_to_eleven_wins_and_a_new_match_follows),
        cmocka_unit_test(the_layers_stack_over_black),
        cmocka_unit_test(the_ball_is_the_round_bitmap_on_top_of_everything),
        cmocka_unit_test(a_million_random_frames_break_no_rule),
        cmocka_unit_test(a_thousand_full_frames_show_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
