#include "designs/replay.h"
#include "designs/screen.h"
#include "support/support.h"

#include "designs/ball/ball.c" // NOLINT(bugprone-suspicious-include): a design is one source file

static vga_pins tick(void *design)
{
    return ball_tick(design, (ball_in){0}).vga;
}

static void next_frame(square *r)
{
    square_tick(r, false, true);
    square_tick(r, false, false);
}

static void is_a_red_square_of_four_pixels_on_white(void **state G_GNUC_UNUSED)
{
    const screen_box places[] = {{0, 0, 4, 4}, {318, 238, 4, 4}, {636, 476, 4, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        ball r = {.pacer = {V_OFF}, .square = {.x = places[i].x, .y = places[i].y}};
        g_autofree screen *picture = screen_shoot(tick, &r, &r.sync);
        screen_assert_box(picture, SCREEN_WHOLE, RED, places[i]);
        assert_int_equal(screen_count(picture, SCREEN_WHOLE, WHITE), 640 * 480 - 16);
    }
}

static void the_pacer_moves_once_in_each_blanking(void **state G_GNUC_UNUSED)
{
    const bool v_blank[] = {0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 1};
    const pacer_state after[] = {V_ON, V_ON, UPDATE, V_OFF, V_OFF, V_OFF,
                                 V_ON, V_ON, UPDATE, V_OFF, V_OFF};
    pacer r = {V_ON};
    for (size_t i = 0; i < G_N_ELEMENTS(v_blank); i++) {
        assert_int_equal(pacer_tick(&r, v_blank[i]), i == 3 || i == 9);
        assert_int_equal(r.state, after[i]);
    }
}

static void bounces_off_all_four_walls_and_never_leaves(void **state G_GNUC_UNUSED)
{
    square r = ball_power_on.square;
    unsigned walls = 0;
    for (int frame = 0; frame < REPLAY_RANDOM_STEPS; frame++) {
        square before = r;
        next_frame(&r);
        assert_true(r.x == before.x + before.dx && r.y == before.y + before.dy);
        assert_true(r.x <= 636 && r.y <= 476);
        assert_int_equal(r.dx, r.x == 0 || r.x == 636 ? -before.dx : before.dx);
        assert_int_equal(r.dy, r.y == 0 || r.y == 476 ? -before.dy : before.dy);
        walls |= (r.x == 0) | (r.x == 636) << 1 | (r.y == 0) << 2 | (r.y == 476) << 3;
    }
    assert_int_equal(walls, 0xF);
}

static void reset_returns_it_to_the_middle(void **state G_GNUC_UNUSED)
{
    ball r = {.square = {.x = 3, .y = 2, .dx = -3, .dy = -2}};
    ball_tick(&r, (ball_in){.reset = true});
    assert_true(r.square.x == 318 && r.square.y == 238 && r.square.dx == 3 && r.square.dy == 2);
}

static void a_thousand_full_frames_show_it_where_it_is(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) script = g_string_new(NULL);
    square r = ball_power_on.square;
    for (int frame = 0; frame < REPLAY_FRAMES; frame++) {
        replay_next_frame(script);
        replay_expect_pixel(script, r.x, r.y, RED);
        replay_expect_pixel(script, r.x + SIZE - 1, r.y + SIZE - 1, RED);
        next_frame(&r);
    }
    replay_run("ball", script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_a_red_square_of_four_pixels_on_white),
        cmocka_unit_test(the_pacer_moves_once_in_each_blanking),
        cmocka_unit_test(bounces_off_all_four_walls_and_never_leaves),
        cmocka_unit_test(reset_returns_it_to_the_middle),
        cmocka_unit_test(a_thousand_full_frames_show_it_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
