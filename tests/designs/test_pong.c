#include "designs/replay.h"
#include "designs/screen.h"
#include "support/support.h"

#include "designs/pong/pong.c" // NOLINT(bugprone-suspicious-include): a design is one source file

static const controls NOTHING = {0}, SERVE = {.serve = true};

static void play(game *g, controls held, int frames)
{
    while (frames--)
        for (unsigned step = 1; step <= SEQUENCER_STEPS; step++)
            game_tick(g, false, step, held);
}

// Two people in mid-rally, with their paddles in the middle.
static game rally(ball flying)
{
    game g = NEW_GAME;
    g.joined = g.left.human = g.right.human = true;
    g.phase = PLAYING;
    g.ball = flying;
    return g;
}

typedef struct {
    pong design;
    unsigned background;
} bench;

static vga_pins tick(void *data)
{
    bench *b = data;
    return pong_tick(&b->design, (pong_in){.background = b->background}).vga;
}

static screen *shoot(game g, unsigned background)
{
    bench b = {{.game = g}, background};
    return screen_shoot(tick, &b, &b.design.sync);
}

static void paddles_move_four_pixels_a_frame_before_the_serve(void **state G_GNUC_UNUSED)
{
    game g = NEW_GAME;
    assert_true(g.left.y == 208 && g.right.y == 208);
    play(&g, (controls){.left.up = true, .right.down = true}, 10);
    assert_true(g.left.y == 168 && g.right.y == 248 && g.phase == SERVING);
    play(&g, (controls){.left.down = true, .right.up = true}, 1);
    assert_true(g.left.y == 172 && g.right.y == 244);
}

static void paddles_stay_put_with_both_buttons_and_stop_at_the_edges(void **state G_GNUC_UNUSED)
{
    game g = NEW_GAME;
    play(&g, (controls){.left = {true, true}, .right = {true, true}}, 10);
    assert_true(g.left.y == 208 && g.right.y == 208);
    play(&g, (controls){.left.up = true, .right.down = true}, 100);
    assert_true(g.left.y == 0 && g.right.y == 416);
}

static void the_ball_waits_for_a_person_to_serve(void **state G_GNUC_UNUSED)
{
    game g = NEW_GAME;
    play(&g, (controls){.left.up = true}, 500);
    assert_true(g.ball.x == 316 && g.ball.y == 236);
    play(&g, SERVE, 1);
    play(&g, NOTHING, 1);
    assert_int_equal(g.ball.x, 320);
}

static void two_flip_flops_give_the_direction(void **state G_GNUC_UNUSED)
{
    for (int way = 0; way < 4; way++) {
        game g = rally((ball){.x = 300, .y = 200, .right = way & 1, .down = way & 2, .y_speed = 2});
        play(&g, NOTHING, 1);
        assert_int_equal(g.ball.x, way & 1 ? 304 : 296);
        assert_int_equal(g.ball.y, way & 2 ? 202 : 198);
    }
}

static void the_ball_bounces_off_both_walls(void **state G_GNUC_UNUSED)
{
    game g = rally((ball){.x = 300, .y = 1, .y_speed = 5});
    play(&g, NOTHING, 1);
    assert_true(g.ball.y == 0 && g.ball.down && !g.ball.right);
    g = rally((ball){.x = 300, .y = 470, .down = true, .y_speed = 5});
    play(&g, NOTHING, 1);
    assert_true(g.ball.y == 472 && !g.ball.down && !g.ball.right);
}

static void a_paddle_returns_what_it_touches_and_a_miss_is_a_point(void **state G_GNUC_UNUSED)
{
    for (int right = 0; right < 2; right++)
        for (int hits = 0; hits <= MAX_HITS; hits++)
            for (int y = 190; y < 290; y++) {
                game g = rally((ball){.x = right ? 560 + y % 8 : 72 - y % 8, .y = y});
                g.ball.right = right;
                g.ball.hits = hits;
                play(&g, NOTHING, 25);
                bool touches = y + BALL_SIZE >= 208 && y < 208 + PADDLE_HEIGHT;
                assert_int_equal(g.ball.right, touches ? !right : right);
                assert_int_equal(g.left_score, !touches && right);
                assert_int_equal(g.right_score, !touches && !right);
                assert_int_equal(g.phase, touches ? PLAYING : SERVING);
            }
}

static void a_tip_returns_more_steeply_than_the_middle(void **state G_GNUC_UNUSED)
{
    game middle = rally((ball){.x = 36, .y = 236, .down = true});
    game tip = rally((ball){.x = 36, .y = 202, .down = true});
    play(&middle, NOTHING, 1);
    play(&tip, NOTHING, 1);
    assert_true(middle.ball.y_speed == 1 && middle.ball.down);
    assert_true(tip.ball.y_speed == 5 && !tip.ball.down);
}

static void the_first_to_eleven_wins_and_serve_starts_again(void **state G_GNUC_UNUSED)
{
    game g = rally((ball){.x = 630, .right = true});
    g.left_score = g.right_score = 10;
    play(&g, SERVE, MATCH_PAUSE); // a held button does not skip the result
    play(&g, NOTHING, 500);
    assert_true(g.phase == WON && g.left_score == 11 && g.right_score == 10 && g.ball.x == 316);
    play(&g, SERVE, 1);
    assert_true(g.phase == SERVING && g.left_score == 0 && g.right_score == 0);
}

static void untouched_it_plays_match_after_match(void **state G_GNUC_UNUSED)
{
    game g = NEW_GAME;
    play(&g, NOTHING, 60);
    assert_int_equal(g.phase, PLAYING);
    unsigned longest_rally = 0;
    for (int frame = 0; g.phase != WON; frame++) {
        assert_true(frame < 60000);
        play(&g, NOTHING, 1);
        longest_rally = MAX(longest_rally, (unsigned)g.ball.hits);
    }
    assert_true(longest_rally >= 5);
    play(&g, NOTHING, MATCH_PAUSE + 60);
    assert_true(g.phase == PLAYING && g.left_score + g.right_score == 0);
}

static void the_first_touch_takes_one_side_and_starts_a_match(void **state G_GNUC_UNUSED)
{
    game g = NEW_GAME;
    play(&g, NOTHING, 3000);
    assert_true(g.left_score + g.right_score > 0);
    play(&g, (controls){.right.up = true}, 1);
    assert_true(g.right.human && !g.left.human);
    assert_true(g.phase == SERVING && g.left_score + g.right_score == 0);
}

static game match_against_the_computer(bool trying)
{
    game g = NEW_GAME;
    play(&g, (controls){.left.up = true}, 100);
    for (int frame = 0; g.phase != WON; frame++) {
        assert_true(frame < 100000);
        int below = g.ball.y + BALL_SIZE / 2 - g.left.y - PADDLE_HEIGHT / 2;
        play(&g, (controls){{trying && below < -16, trying && below > 16}, .serve = true}, 1);
    }
    return g;
}

static void the_computer_beats_the_idle_and_loses_to_the_attentive(void **state G_GNUC_UNUSED)
{
    assert_int_equal(match_against_the_computer(false).right_score, 11);
    assert_int_equal(match_against_the_computer(true).left_score, 11);
}

static void the_pieces_are_drawn_where_they_are(void **state G_GNUC_UNUSED)
{
    game g = rally((ball){.x = 632, .y = 472});
    g.left.y = 0;
    g.right.y = 416;
    g_autofree screen *picture = shoot(g, 0);
    screen_assert_box(picture, (screen_box){0, 0, 100, 480}, CYAN, (screen_box){24, 0, 8, 64});
    screen_assert_box(picture, (screen_box){540, 0, 100, 480}, MAGENTA,
                      (screen_box){608, 416, 8, 64});
    screen_assert_box(picture, SCREEN_WHOLE, YELLOW, (screen_box){632, 472, 8, 8});
}

static void every_score_is_on_the_screen(void **state G_GNUC_UNUSED)
{
    for (int score = 0; score <= 11; score++) {
        game g = rally((ball){0});
        g.left_score = score;
        g.right_score = 11 - score;
        g_autofree screen *picture = shoot(g, 0);
        g_autofree char *left = g_strdup_printf("%2d", score);
        g_autofree char *right = g_strdup_printf("%-2d", 11 - score);
        screen_assert_text(picture, 128, 64, 8, CYAN, left);
        screen_assert_text(picture, 384, 64, 8, MAGENTA, right);
        screen_assert_text(picture, 192, 128, 2, CYAN, score == 11 ? "WINS" : "    ");
    }
}

static void nine_backgrounds_show_the_pieces_with_one_bit_a_channel(void **state G_GNUC_UNUSED)
{
    const colour courts[] = {0x000, 0x00F, 0x0F0, 0x0FF, 0xF00, 0xF0F, 0xFF0, 0xFFF};
    for (unsigned background = 0; background < 9; background++) {
        g_autofree screen *picture = shoot(rally((ball){.x = 100, .y = 300}), background);
        colour even = picture->pixels[0][0], odd = picture->pixels[0][1];
        assert_int_equal(even, background < 8 ? courts[background] : GREY_DARK);
        assert_int_equal(odd, background < 8 ? courts[background] : GREY_LIGHT);
        assert_int_equal(picture->pixels[1][0], odd);

        const colour inks[] = {picture->pixels[240][24], picture->pixels[240][608],
                               picture->pixels[300][100], picture->pixels[8][320]};
        for (size_t i = 0; i < G_N_ELEMENTS(inks); i++)
            assert_true((inks[i] ^ even) & 0x888 && (inks[i] ^ odd) & 0x888);
    }
}

static void reset_starts_a_new_game(void **state G_GNUC_UNUSED)
{
    pong r = {.game = rally((ball){.x = 50})};
    r.game.left_score = 3;
    pong_tick(&r, (pong_in){.reset = true});
    assert_true(r.game.left_score == 0 && r.game.ball.x == 316 && unattended(r.game));
}

static controls fidget(GRand *random, controls was)
{
    return (controls){
        {replay_fidget(random, was.left.up), replay_fidget(random, was.left.down)},
        {replay_fidget(random, was.right.up), replay_fidget(random, was.right.down)},
        replay_fidget(random, was.serve),
    };
}

static void play_checked(game *g, controls held)
{
    game before = *g;
    play(g, held, 1);
    assert_true(g->ball.x <= BALL_X_MAX && g->ball.y <= BALL_Y_MAX);
    assert_true(g->left.y <= PADDLE_Y_MAX && g->right.y <= PADDLE_Y_MAX);
    assert_int_equal(g->phase == WON, g->left_score == 11 || g->right_score == 11);
    if (before.phase != PLAYING || !before.joined)
        return;
    bool missed = g->phase != PLAYING;
    assert_int_equal(g->left_score, before.left_score + (missed && before.ball.x > 616));
    assert_int_equal(g->right_score, before.right_score + (missed && before.ball.x < 16));
    assert_true(abs(g->ball.x - before.ball.x) >= SERVE_X_SPEED);
    assert_true(g->ball.right == before.ball.right || abs(g->ball.x - 316) > 280);
}

static void a_million_random_frames_break_no_rule(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    game g = NEW_GAME;
    controls held = NOTHING;
    int frames_won = 0;
    for (int frame = 0; frame < REPLAY_RANDOM_STEPS; frame++) {
        held = fidget(random, held);
        play_checked(&g, held);
        frames_won += g.phase == WON;
    }
    assert_true(frames_won > 100 * MATCH_PAUSE);
}

static void a_thousand_full_frames_show_the_game(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) script = g_string_new(NULL);
    game g = NEW_GAME;
    controls held = NOTHING;
    for (int frame = 0; frame < REPLAY_FRAMES; frame++) {
        held = fidget(random, held);
        held.right = NOTHING.right;
        replay_hold(script, "left_up", held.left.up);
        replay_hold(script, "left_down", held.left.down);
        replay_hold(script, "serve", held.serve);
        replay_next_frame(script);
        replay_expect_pixel(script, g.ball.x, g.ball.y, YELLOW);
        play_checked(&g, held);
        replay_expect_signal(script, "game.left.y", g.left.y);
        replay_expect_signal(script, "game.right.y", g.right.y);
        replay_expect_signal(script, "game.left_score", g.left_score);
        replay_expect_signal(script, "game.right_score", g.right_score);
    }
    assert_true(g.left_score + g.right_score > 0);
    replay_run("pong", script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paddles_move_four_pixels_a_frame_before_the_serve),
        cmocka_unit_test(paddles_stay_put_with_both_buttons_and_stop_at_the_edges),
        cmocka_unit_test(the_ball_waits_for_a_person_to_serve),
        cmocka_unit_test(two_flip_flops_give_the_direction),
        cmocka_unit_test(the_ball_bounces_off_both_walls),
        cmocka_unit_test(a_paddle_returns_what_it_touches_and_a_miss_is_a_point),
        cmocka_unit_test(a_tip_returns_more_steeply_than_the_middle),
        cmocka_unit_test(the_first_to_eleven_wins_and_serve_starts_again),
        cmocka_unit_test(untouched_it_plays_match_after_match),
        cmocka_unit_test(the_first_touch_takes_one_side_and_starts_a_match),
        cmocka_unit_test(the_computer_beats_the_idle_and_loses_to_the_attentive),
        cmocka_unit_test(the_pieces_are_drawn_where_they_are),
        cmocka_unit_test(every_score_is_on_the_screen),
        cmocka_unit_test(nine_backgrounds_show_the_pieces_with_one_bit_a_channel),
        cmocka_unit_test(reset_starts_a_new_game),
        cmocka_unit_test(a_million_random_frames_break_no_rule),
        cmocka_unit_test(a_thousand_full_frames_show_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
