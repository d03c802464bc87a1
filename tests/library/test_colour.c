#include "support/support.h"

#include <porch/colour.h>

static void the_last_layer_that_covers_a_pixel_wins(void **state G_GNUC_UNUSED)
{
    assert_int_equal(over(over(BLACK, false, RED), false, BLUE), 0x000);
    assert_int_equal(over(over(BLACK, true, RED), false, BLUE), 0xF00);
    assert_int_equal(over(over(BLACK, true, RED), true, BLUE), 0x00F);
}

static void three_bits_widen_to_twelve(void **state G_GNUC_UNUSED)
{
    const colour wide[] = {BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, YELLOW, WHITE};
    for (unsigned rgb = 0; rgb < 8; rgb++)
        assert_int_equal(colour_from_rgb3(rgb), wide[rgb]);
}

static void a_span_holds_its_start_and_not_its_end(void **state G_GNUC_UNUSED)
{
    for (int start = -20; start < 1024; start += 7)
        for (int position = 0; position < 1024; position++)
            assert_int_equal(in_span(position, start, 50),
                             position >= start && position < start + 50);
}

static void a_rectangle_needs_both_spans(void **state G_GNUC_UNUSED)
{
    assert_true(in_rect(13, 21, 10, 20, 4, 2));
    assert_false(in_rect(14, 21, 10, 20, 4, 2));
    assert_false(in_rect(13, 22, 10, 20, 4, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_layer_that_covers_a_pixel_wins),
        cmocka_unit_test(three_bits_widen_to_twelve),
        cmocka_unit_test(a_span_holds_its_start_and_not_its_end),
        cmocka_unit_test(a_rectangle_needs_both_spans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
