#include "support/support.h"
#include <porch/debounce.h>

static void the_level_follows_only_a_steady_input(void **state G_GNUC_UNUSED)
{
    debounce r = {0};
    for (unsigned turn = 0; turn < 4; turn++) {
        bool level = r.level;
        for (unsigned sample = 1; sample <= 5 * DEBOUNCE_SAMPLES; sample++)
            assert_int_equal(debounce_tick(&r, sample % DEBOUNCE_SAMPLES ? !level : level), level);
        for (unsigned sample = 1; sample < DEBOUNCE_SAMPLES; sample++)
            assert_int_equal(debounce_tick(&r, !level), level);
        assert_int_equal(debounce_tick(&r, !level), !level);
    }
}

static void a_press_of_any_length_is_one_pulse(void **state G_GNUC_UNUSED)
{
    const char *levels = "01011110011";
    const char *pulses = "01010000010";
    press r = {0};
    for (unsigned i = 0; levels[i]; i++)
        assert_int_equal(press_tick(&r, levels[i] == '1'), pulses[i] == '1');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_follows_only_a_steady_input),
        cmocka_unit_test(a_press_of_any_length_is_one_pulse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
