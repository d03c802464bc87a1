#include "support/support.h"

#include <porch/seg7.h>

static void each_digit_lights_its_segments(void **state G_GNUC_UNUSED)
{
    const char *lit[16] = {"abcdef", "bc",    "abdeg",   "abcdg",  "bcfg",   "acdfg",
                           "acdefg", "abc",   "abcdefg", "abcdfg", "abcefg", "cdefg",
                           "adef",   "bcdeg", "adefg",   "aefg"};
    for (unsigned digit = 0; digit < 16; digit++) {
        unsigned pattern = 0;
        for (const char *segment = lit[digit]; *segment; segment++)
            pattern |= 1U << (*segment - 'a');
        assert_int_equal(seg7_decode(digit), pattern);
    }
}

static void the_scan_shows_one_digit_at_a_time_for_32_lines(void **state G_GNUC_UNUSED)
{
    seg7_mux r = {0};
    uint32_t row = seg7_hex(0x4321);
    assert_int_equal(seg7_scan(&r, true, row).digits, 0);
    for (unsigned line = 0; line < 300; line++)
        for (int clock = 0; clock < 3; clock++) {
            seg7_pins pins = seg7_scan(&r, clock == 2, row);
            assert_int_equal(pins.digits, 1 << line / 32 % 4);
            assert_int_equal(pins.segments, seg7_decode(line / 32 % 4 + 1));
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_digit_lights_its_segments),
        cmocka_unit_test(the_scan_shows_one_digit_at_a_time_for_32_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
