#include "base/files.h"
#include "base/scratch.h"
#include "support/support.h"

static void assert_starter_passes(const char *name, const char *language)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    g_autofree char *folder = scratch_path(s, name);
    g_auto(support_result) made = RUN_PORCH("new", folder, "--lang", language);
    assert_int_equal(made.status, 0);
    g_auto(support_result) tested = RUN_PORCH("test", folder);
    assert_string_equal(tested.status ? tested.err : "", "");
    g_auto(support_result) shown = RUN_PORCH("sim", folder, "--frames", "3", "--json");
    assert_contains(shown.out, "640x480@60");
    assert_null(g_strrstr(shown.out, "\"level\""));
}

static void each_starter_passes_its_test_with_no_finding(void **state G_GNUC_UNUSED)
{
    assert_starter_passes("game", "c");
    assert_starter_passes("game", "Verilog");
    assert_starter_passes("game", "vhdl");
}

static void any_folder_name_gives_a_working_design(void **state G_GNUC_UNUSED)
{
    assert_starter_passes("2nd lab - é", "c");
    assert_starter_passes("colour", "c");
    assert_starter_passes("int", "c");
    assert_starter_passes("module", "verilog");
    assert_starter_passes("Pixel", "vhdl");
}

static void nothing_is_overwritten(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    g_autofree char *path = support_write(s->folder, "mine/mine.c", "precious");
    g_autofree char *folder = scratch_path(s, "mine");
    const char *targets[] = {folder, path};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_auto(support_result) r = RUN_PORCH("new", targets[i]);
        assert_int_equal(r.status, 2);
        assert_contains(r.err, "already exists");
    }
    g_autofree char *text = files_read_text(path, NULL);
    assert_string_equal(text, "precious");
    g_auto(GStrv) names = files_list(folder);
    assert_int_equal(g_strv_length(names), 1);
}

static void an_unknown_language_is_a_wrong_call(void **state G_GNUC_UNUSED)
{
    g_auto(support_result) r = RUN_PORCH("new", "game", "--lang", "chisel");
    assert_int_equal(r.status, 2);
    assert_contains(r.err, "c, verilog or vhdl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_starter_passes_its_test_with_no_finding),
        cmocka_unit_test(any_folder_name_gives_a_working_design),
        cmocka_unit_test(nothing_is_overwritten),
        cmocka_unit_test(an_unknown_language_is_a_wrong_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
