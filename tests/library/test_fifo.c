#include "support/support.h"

#include <porch/fifo.h>

static void words_leave_in_order_and_overruns_are_dropped(void **state G_GNUC_UNUSED)
{
    fifo f = {0};
    for (int round = 0; round < 3; round++) {
        for (int word = 1; word <= FIFO_WORDS + 5; word++)
            fifo_tick(&f, true, word, false);
        assert_true(fifo_is_full(&f));
        for (int word = 1; word <= FIFO_WORDS + 5; word++)
            assert_int_equal(fifo_tick(&f, false, 0, true), word <= FIFO_WORDS ? word : 0);
        assert_int_equal(fifo_count(&f), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_leave_in_order_and_overruns_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
