#include "support/support.h"

#include <porch/vga.h>

static void the_default_mode_counts_800_by_525_with_low_pulses(void **state G_GNUC_UNUSED)
{
    vga_sync r = {0};
    for (int clock = 0; clock < 420000 + 800; clock++) {
        int x = clock % 800, y = clock / 800 % 525;
        vga_beam beam = vga_sync_tick(&r, false);
        assert_true(beam.x == x && beam.y == y);
        assert_int_equal(beam.video_on, x < 640 && y < 480);
        assert_int_equal(beam.v_blank, y >= 480);
        assert_int_equal(beam.hs_low, x >= 656 && x <= 751);
        assert_int_equal(beam.vs_low, y == 490 || y == 491);
        assert_int_equal(beam.line_tick, x == 799);
        assert_int_equal(beam.frame_tick, x == 799 && y == 480);
    }
}

static void a_timing_struct_gives_another_mode(void **state G_GNUC_UNUSED)
{
    vga_sync r = {0};
    for (int clock = 0; clock < 1056 * 629; clock++) {
        int x = clock % 1056, y = clock / 1056 % 628;
        vga_beam beam = vga_sync_run(&r, VGA_800X600, true, false);
        assert_true(beam.x == x && beam.y == y);
        assert_int_equal(beam.video_on, x < 800 && y < 600);
        assert_int_equal(beam.hs_low, x < 840 || x > 967);
        assert_int_equal(beam.vs_low, y < 601 || y > 604);
    }
}

static void without_start_it_waits_in_silence(void **state G_GNUC_UNUSED)
{
    const vga_sync places[] = {{5, 7}, {700, 490}, {799, 480}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        vga_sync r = places[i];
        vga_beam beam = vga_sync_run(&r, VGA_640X480, false, false);
        assert_true(r.x == places[i].x && r.y == places[i].y);
        assert_false(beam.video_on || beam.hs_low || beam.vs_low || beam.frame_tick);
    }
}

static void reset_returns_to_the_first_pixel(void **state G_GNUC_UNUSED)
{
    vga_sync r = {799, 480};
    assert_false(vga_sync_tick(&r, true).frame_tick);
    assert_true(r.x == 0 && r.y == 0);
}

static void a_pipelined_colour_reaches_the_pins_with_its_sync(void **state G_GNUC_UNUSED)
{
    vga_sync sync = {0};
    vga_delay delay = {0};
    vga_output video = {0};
    colour stage = BLACK;
    for (int x = -2; x < 800; x++) {
        vga_beam beam = vga_sync_tick(&sync, false);
        vga_pins pins = vga_drive(&video, vga_delay_tick(&delay, beam), stage);
        stage = 0x800 | beam.x;
        assert_int_equal(pins.r << 8 | pins.g << 4 | pins.b, x >= 0 && x < 640 ? 0x800 | x : 0);
        assert_int_equal(pins.hs, x < 656 || x > 751);
        assert_true(pins.vs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_mode_counts_800_by_525_with_low_pulses),
        cmocka_unit_test(a_timing_struct_gives_another_mode),
        cmocka_unit_test(without_start_it_waits_in_silence),
        cmocka_unit_test(reset_returns_to_the_first_pixel),
        cmocka_unit_test(a_pipelined_colour_reaches_the_pins_with_its_sync),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
