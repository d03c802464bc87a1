#include "support/support.h"
#include <porch/decimal.h>

static uint32_t bcd(unsigned value)
{
    return value == 0 ? 0 : bcd(value / 10) << 4 | value % 10;
}

static void counting_follows_the_integers_and_wraps(void **state G_GNUC_UNUSED)
{
    for (unsigned n = 0; n < 10000; n++) {
        assert_int_equal(decimal_increment(bcd(n), 4), bcd((n + 1) % 10000));
        assert_int_equal(decimal_decrement(bcd(n), 4), bcd((n + 9999) % 10000));
    }
    assert_int_equal(decimal_increment(decimal_max(8), 8), 0);
}

static void adding_carries_between_digits(void **state G_GNUC_UNUSED)
{
    for (unsigned a = 0; a < 1000; a++)
        for (unsigned b = 0; b < 1000; b += 7)
            assert_int_equal(decimal_add(bcd(a), bcd(b), 3), bcd((a + b) % 1000));
}

static void places_count_from_the_ones(void **state G_GNUC_UNUSED)
{
    assert_int_equal(decimal_digit(0x1984, 0), 4);
    assert_int_equal(decimal_digit(0x1984, 2), 9);
    assert_int_equal(decimal_max(3), 0x999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counting_follows_the_integers_and_wraps),
        cmocka_unit_test(adding_carries_between_digits),
        cmocka_unit_test(places_count_from_the_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
