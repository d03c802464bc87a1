#include "support/support.h"

#include <porch/caption.h>

static void the_ink_comes_two_clocks_after_its_spot(void **state G_GNUC_UNUSED)
{
    const char text[] = "PORCH 42!";
    for (unsigned y = 8; y < 16; y++) {
        caption r = {0};
        for (unsigned x = 0; x < 8 * strlen(text); x++) {
            bool ink = caption_tick(&r, caption_at(text[x / 8], x, y));
            assert_int_equal(ink, x >= 2 && text_pixel(text[(x - 2) / 8], x - 2, y));
        }
    }
}

static void a_digit_is_the_low_four_bits(void **state G_GNUC_UNUSED)
{
    assert_int_equal(caption_digit(0x10), '0');
    assert_int_equal(caption_digit(0x79), '9');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ink_comes_two_clocks_after_its_spot),
        cmocka_unit_test(a_digit_is_the_low_four_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
