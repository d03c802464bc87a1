#include "support/support.h"
#include <porch/text.h>

static uint64_t glyph(unsigned character)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < TEXT_CELL * TEXT_CELL; i++)
        bits = bits << 1 | text_pixel(character, i % TEXT_CELL, i / TEXT_CELL);
    return bits;
}

static void an_l_has_its_stem_on_the_left_and_its_foot_below(void **state G_GNUC_UNUSED)
{
    assert_int_equal(glyph('L'), 0xC0C0C0C0C0C0FE00);
    assert_true(text_pixel('L', 80, 160));
}

static void every_sign_is_distinct_and_leaves_a_margin(void **state G_GNUC_UNUSED)
{
    const char *signs = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!'()*+,-./:<=>?_";
    assert_int_equal(glyph(' '), 0);
    for (const char *a = signs; *a; a++) {
        assert_int_equal(glyph(*a) & 0x01010101010101FF, 0);
        for (const char *b = signs; b < a; b++)
            assert_int_not_equal(glyph(*a), glyph(*b));
    }
}

static void the_digit_font_matches_and_is_blank_above_nine(void **state G_GNUC_UNUSED)
{
    for (unsigned digit = 0; digit < 16; digit++)
        for (unsigned i = 0; i < TEXT_CELL * TEXT_CELL; i++)
            assert_int_equal(text_digit_pixel(digit, i, i / TEXT_CELL),
                             digit < 10 && text_pixel('0' + digit, i, i / TEXT_CELL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_l_has_its_stem_on_the_left_and_its_foot_below),
        cmocka_unit_test(every_sign_is_distinct_and_leaves_a_margin),
        cmocka_unit_test(the_digit_font_matches_and_is_blank_above_nine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
