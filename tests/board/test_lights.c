// LEDs and 7-segment digits.
#include "board/seg7.h"
#include "support/support.h"

enum { CLOCK_HZ = 1000000, MS = CLOCK_HZ / 1000, ONE = 0x06, TWO = 0x5B };

static void brightness_is_the_share_of_time_lit(void **state)
{
    (void)state;
    leds row;
    leds_init(&row, CLOCK_HZ);
    leds_hold(&row, 1, 10);
    assert_float_equal(leds_brightness(&row, 0), 1, 0);
    for (int i = 0; i < 500; i++) {
        leds_hold(&row, 3 | UINT64_C(1) << 63, 25);
        leds_hold(&row, 1, 75);
    }
    assert_float_equal(leds_brightness(&row, 0), 1, 0);
    assert_float_equal(leds_brightness(&row, 1), 0.25, 0.001);
    assert_float_equal(leds_brightness(&row, 2), 0, 0);
    assert_float_equal(leds_brightness(&row, 63), 0.25, 0.001);
    leds_hold(&row, 0, UINT64_C(40) * MS);
    assert_float_equal(leds_brightness(&row, 0), 0, 0);
}

// A turn of one digit in four, which starts with a neighbour's pattern still on the segments.
static void scan(seg7_digit *d, uint8_t segments, uint64_t turn_clocks, uint64_t ghost_clocks)
{
    seg7_hold(d, true, TWO, ghost_clocks);
    seg7_hold(d, true, segments, turn_clocks);
    seg7_hold(d, true, TWO, ghost_clocks);
    seg7_hold(d, false, TWO, 3 * turn_clocks);
}

static void a_multiplexed_digit_lingers_and_ignores_ghosts(void **state)
{
    (void)state;
    seg7_digit d;
    seg7_init(&d, CLOCK_HZ);
    for (int i = 0; i < 20; i++) {
        scan(&d, ONE, MS, 2);
        assert_int_equal(seg7_shown(&d), ONE);
    }
    assert_float_equal(leds_brightness(&d.glow, 2), 0.25, 0.01);
    seg7_hold(&d, false, 0, UINT64_C(50) * MS);
    assert_int_equal(seg7_shown(&d), 0);
}

static void a_digit_scanned_every_clock_still_reads(void **state)
{
    (void)state;
    seg7_digit d;
    seg7_init(&d, CLOCK_HZ);
    scan(&d, ONE, 1, 0);
    assert_int_equal(seg7_shown(&d), ONE);
    scan(&d, TWO, 1, 0);
    assert_int_equal(seg7_shown(&d), TWO);
}

static void dimming_keeps_a_digit_but_a_dark_turn_blanks_it(void **state)
{
    (void)state;
    seg7_digit d;
    seg7_init(&d, CLOCK_HZ);
    seg7_hold(&d, true, ONE, MS / 4);
    scan(&d, 0, MS, 0);
    assert_int_equal(seg7_shown(&d), ONE);
    scan(&d, 0, MS, 0);
    assert_int_equal(seg7_shown(&d), 0);
}

static void patterns_read_as_characters(void **state)
{
    (void)state;
    assert_int_equal(seg7_character(TWO | SEG7_POINT), '2');
    assert_int_equal(seg7_character(0), '_');
    assert_int_equal(seg7_character(0x09), '?');
    assert_true(seg7_reads_as(0x6D, 's') && seg7_reads_as(0x7C, 'B'));
    assert_false(seg7_reads_as(0x7F, 'B') || seg7_reads_as(ONE, '7'));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brightness_is_the_share_of_time_lit),
        cmocka_unit_test(a_multiplexed_digit_lingers_and_ignores_ghosts),
        cmocka_unit_test(a_digit_scanned_every_clock_still_reads),
        cmocka_unit_test(dimming_keeps_a_digit_but_a_dark_turn_blanks_it),
        cmocka_unit_test(patterns_read_as_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
