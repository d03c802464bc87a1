#include "base/files.h"
#include "base/tool.h"
#include "child.h"

#include <signal.h>

static int status_of(const char *folder, bool confined, const char *const *argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(tool_result) result = {0};
    tool_run(&(tool_call){argv, .folder = folder, .confined = confined}, &result, &error);
    assert_no_error(error);
    return result.status;
}

static void a_confined_tool_writes_only_in_its_folder(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) own = scratch_new(NULL), other = scratch_new(NULL);
    g_autofree char *kept = support_write(other->folder, "kept", "old");
    g_autofree char *made = scratch_path(other, "made");
    g_free(support_write(own->folder, "text", "new"));
    const char *folder = own->folder;

    assert_int_equal(status_of(folder, true, (const char *[]){"cp", kept, "copy", NULL}), 0);
    assert_int_equal(status_of(folder, true, (const char *[]){"cp", "text", made, NULL}), 1);
    assert_int_equal(status_of(folder, true, (const char *[]){"cp", "text", kept, NULL}), 1);
    assert_int_equal(status_of(folder, true, (const char *[]){"mkdir", made, NULL}), 1);
    assert_int_equal(status_of(folder, true, (const char *[]){"rm", "-f", kept, NULL}), 1);
    assert_false(g_file_test(made, G_FILE_TEST_EXISTS));
    g_autofree char *text = files_read_text(kept, NULL);
    assert_string_equal(text, "old");

    assert_int_equal(status_of(folder, false, (const char *[]){"cp", "text", made, NULL}), 0);
}

static void a_tool_is_stopped_at_its_time_limit_with_what_it_started(void **state G_GNUC_UNUSED)
{
    g_autoptr(child) c = child_new();
    g_autofree char *mark = g_strconcat("TMPDIR=", c->tmp, NULL);
    tool_call call = {(const char *[]){"timeout", "--foreground", "1000", "sleep", "1000", NULL},
                      .environment = (const char *[]){mark, NULL}, .timeout_s = 1};
    g_autoptr(GError) error = NULL;
    assert_false(tool_run_checked(&call, &error));
    assert_contains(error->message, "timeout was stopped after 1 second");
    child_await_tidy(c);
}

static void a_missing_tool_is_named_with_its_package(void **state G_GNUC_UNUSED)
{
    g_autoptr(child) c = child_new();
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", c->tmp, TRUE);
    g_autoptr(GError) error = NULL;
    bool ran = tool_run_checked(&(tool_call){.argv = (const char *[]){"icepack", NULL}}, &error);
    child_start(c, "porch sim ball");
    g_setenv("PATH", path, TRUE);

    assert_false(ran);
    assert_contains(error->message, "apt install fpga-icestorm");
    g_autofree char *messages = NULL;
    assert_int_equal(child_wait(c, &messages), 2);
    assert_contains(messages, "apt install clang");
}

static void arguments_reach_a_tool_as_they_are(void **state G_GNUC_UNUSED)
{
    g_auto(tool_result) result = {0};
    const char *argv[] = {"printf", "<%s>", "a b", "$HOME;*", "", NULL};
    assert_true(tool_run(&(tool_call){.argv = argv}, &result, NULL));
    assert_string_equal(result.out, "<a b><$HOME;*><>");
}

static void a_tool_cannot_write_past_its_output_limit(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = scratch_path(folder, "endless");
    g_auto(tool_result) result = {0};
    tool_call call = {(const char *[]){"head", "-c", "3M", "/dev/zero", NULL}, .output_mib = 1,
                      .output_path = path};
    assert_true(tool_run(&call, &result, NULL));
    assert_int_equal(result.status, 128 + SIGXFSZ);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_confined_tool_writes_only_in_its_folder),
        cmocka_unit_test(a_tool_is_stopped_at_its_time_limit_with_what_it_started),
        cmocka_unit_test(a_missing_tool_is_named_with_its_package),
        cmocka_unit_test(arguments_reach_a_tool_as_they_are),
        cmocka_unit_test(a_tool_cannot_write_past_its_output_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
