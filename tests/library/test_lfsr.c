#include "support/support.h"
#include <porch/lfsr.h>

static void from_power_on_it_has_the_full_period(void **state G_GNUC_UNUSED)
{
    for (unsigned count = 1; count <= 16; count *= 2) {
        lfsr r = {0};
        unsigned period = 0;
        do
            lfsr_draw(&r, count);
        while (++period < 70000 && r.bits != 0);
        assert_int_equal(period, 65535);
    }
}

static void a_draw_is_the_bits_of_as_many_steps(void **state G_GNUC_UNUSED)
{
    lfsr drawn = {0x1234};
    lfsr stepped = drawn;
    unsigned bits = 0;
    for (unsigned i = 0; i < 5; i++)
        bits = bits << 1 | lfsr_step(&stepped);
    assert_int_equal(lfsr_draw(&drawn, 5), bits);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_power_on_it_has_the_full_period),
        cmocka_unit_test(a_draw_is_the_bits_of_as_many_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
