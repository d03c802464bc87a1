// The serial devices as scripts reach them, on the design in tests/lab/wires.
#include "base/scratch.h"
#include "support/support.h"

static void each_device_reaches_the_pins(void **state G_GNUC_UNUSED)
{
    g_auto(support_result) r = RUN_PORCH("test", "tests/lab/wires");
    assert_string_equal(r.status ? r.err : "", "");
    assert_int_equal(r.status, 0);
}

static void a_wrong_step_is_explained(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"key a nothing", "bad.porch:1: no key is called `nothing`"},
        {"mouse 1.5 0", "bad.porch:1: a mouse moves by whole counts"},
        {"mouse_fault smoke", "bad.porch:1: a PS/2 fault is `parity` or `lost`"},
        {"uart \"ab\"\nwait 5 ms\nexpect uart \"a\"\nexpect uart \"a\"",
         "bad.porch:4: expected \"a\" from the UART, but it sent \"b\""},
    };
    g_autoptr(scratch) s = scratch_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = support_write(s->folder, "bad.porch", CASES[i][0]);
        g_auto(support_result) r = RUN_PORCH("sim", "tests/lab/wires", "--script", path);
        assert_int_equal(r.status, 1);
        assert_contains(r.err, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_reaches_the_pins),
        cmocka_unit_test(a_wrong_step_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
