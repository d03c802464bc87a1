#include "board/gamepad.h"
#include "support/support.h"

enum { B = 0, UP = 4, R = 11 };

// Shifts as a design does, up to the latch.
static uint32_t next_report(gamepad *g, unsigned *took_us)
{
    uint32_t shifted = 0;
    *took_us = 0;
    for (unsigned rose = 0; !(rose & GAMEPAD_LATCH);) {
        unsigned before = g->lines;
        *took_us += g->wait_us;
        gamepad_tick(g);
        rose = g->lines & ~before;
        if (rose & GAMEPAD_CLOCK)
            shifted = shifted << 1 | (before & GAMEPAD_DATA ? 1 : 0);
    }
    return shifted;
}

static void the_first_pad_is_last_and_an_absent_one_is_all_ones(void **state G_GNUC_UNUSED)
{
    gamepad g;
    gamepad_init(&g);
    unsigned took_us = 0;
    assert_int_equal(next_report(&g, &took_us), 0xFFF000);
    gamepad_button(&g, 0, B, true);
    gamepad_button(&g, 0, UP, true);
    assert_int_equal(next_report(&g, &took_us), 0xFFF880);
    gamepad_button(&g, 0, B, false);
    gamepad_button(&g, 1, R, true);
    assert_int_equal(next_report(&g, &took_us), 0x001080);
}

static void it_reports_a_change_at_once_and_otherwise_every_second(void **state G_GNUC_UNUSED)
{
    gamepad g;
    gamepad_init(&g);
    unsigned took_us = 0;
    next_report(&g, &took_us);
    next_report(&g, &took_us);
    assert_in_range(took_us, 900000, 1000000);
    gamepad_button(&g, 0, B, true);
    next_report(&g, &took_us);
    assert_in_range(took_us, 1667, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_pad_is_last_and_an_absent_one_is_all_ones),
        cmocka_unit_test(it_reports_a_change_at_once_and_otherwise_every_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
