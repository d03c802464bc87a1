#include "support/support.h"
#include <porch/sprite.h>

static const sprite_shape shape = {.width = 10, .height = 4, .zoom_log2 = 1};

static void a_zoomed_sprite_covers_exactly_its_rectangle(void **state G_GNUC_UNUSED)
{
    for (int y = 0; y < 525; y++) {
        for (int x = 0; x < 800; x++) {
            sprite_spot spot = sprite_locate(shape, x, y, 101, 50);
            bool inside = x >= 101 && x < 121 && y >= 50 && y < 58;
            assert_int_equal(spot.inside, inside);
            assert_int_equal(sprite_address(shape, 2, spot),
                             80 + (inside ? (y - 50) / 2 * 10 + (x - 101) / 2 : 0));
        }
    }
}

static void a_sprite_may_hang_over_the_corner(void **state G_GNUC_UNUSED)
{
    assert_int_equal(sprite_address(shape, 0, sprite_locate(shape, 0, 0, -6, 1022)), 13);
}

static void a_png_word_keeps_the_top_four_bits_of_each_channel(void **state G_GNUC_UNUSED)
{
    assert_int_equal(sprite_colour(0x12A4F6), 0x1AF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zoomed_sprite_covers_exactly_its_rectangle),
        cmocka_unit_test(a_sprite_may_hang_over_the_corner),
        cmocka_unit_test(a_png_word_keeps_the_top_four_bits_of_each_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
