// Exports replace porch's own files, and nobody else's.
#include "base/files.h"
#include "base/scratch.h"
#include "export/output.h"
#include "support/support.h"

static void assert_holds(const scratch *folder, const char *name, const char *part)
{
    g_autofree char *path = scratch_path(folder, name);
    g_autofree char *text = files_read_text(path, NULL);
    assert_contains(text ? text : "(no file)", part);
}

static bool write_two(const scratch *folder, const char *second_text, GError **error)
{
    const export_file files[] = {{"src/a.v", "// " EXPORT_STAMP "\nfirst\n"}, {"b.v", second_text}};
    return export_write_files(folder->folder, files, G_N_ELEMENTS(files), error);
}

static void an_earlier_export_is_replaced(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    assert_true(write_two(folder, "// " EXPORT_STAMP "\nold\n", NULL));
    assert_true(write_two(folder, "// " EXPORT_STAMP "\nnew\n", NULL));
    assert_holds(folder, "b.v", "new");
}

static void a_users_file_stops_the_whole_export(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_free(support_write(folder->folder, "b.v", "mine\n"));
    g_autoptr(GError) error = NULL;
    assert_false(write_two(folder, "// " EXPORT_STAMP "\n", &error));
    assert_contains(error->message, "b.v is in the way");
    assert_holds(folder, "b.v", "mine");
    assert_holds(folder, "src/a.v", "(no file)");
}

static void an_edited_export_is_kept(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    assert_true(write_two(folder, "// " EXPORT_STAMP "\n", NULL));
    g_autofree char *path = scratch_path(folder, "b.v");
    g_autofree char *text = files_read_text(path, NULL);
    g_autofree char *edited = g_strconcat(text, "// an afternoon's work\n", NULL);
    g_free(support_write(folder->folder, "b.v", edited));
    assert_false(write_two(folder, "// " EXPORT_STAMP "\n", NULL));
    assert_holds(folder, "b.v", "afternoon");
}

static void a_text_with_no_stamp_can_only_be_written_again(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    assert_true(write_two(folder, "{}", NULL));
    assert_true(write_two(folder, "{}", NULL));
    assert_false(write_two(folder, "[]", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_earlier_export_is_replaced),
        cmocka_unit_test(a_users_file_stops_the_whole_export),
        cmocka_unit_test(an_edited_export_is_kept),
        cmocka_unit_test(a_text_with_no_stamp_can_only_be_written_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
