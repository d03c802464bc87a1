#include "support/support.h"

#include <porch/sequencer.h>

static void a_start_runs_each_step_once(void **state G_GNUC_UNUSED)
{
    sequencer r = {0};
    for (int clock = -3; clock < 40; clock++) // the second start comes too early to count
        assert_int_equal(sequencer_tick(&r, clock == 0 || clock == 5),
                         clock >= 1 && clock <= 15 ? clock : SEQUENCER_IDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_start_runs_each_step_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
