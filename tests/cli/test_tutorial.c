// Follows docs/tutorial.md as a reader would: runs its commands and makes its edits.
#include "base/files.h"
#include "base/scratch.h"
#include "support/support.h"

#include <glib/gstdio.h>

static void run_commands(const char *listing)
{
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        if (g_str_equal(words[0], "cd")) {
            assert_int_equal(g_chdir(words[1]), 0);
            continue;
        }
        assert_string_equal(words[0], "porch");
        // The window's own tests play the starter; here it would wait for a player.
        const char *headless[] = {"sim", words[2], "--frames", "1", NULL};
        bool needs_player = g_str_equal(words[1], "run");
        g_auto(support_result) r =
            support_run_porch(needs_player ? headless : (const char **)words + 1);
        if (r.status)
            fail_msg("%s:\n%s%s", *line, r.out, r.err);
    }
}

static void apply_edit(const char *path, const char *listing)
{
    g_autoptr(GString) before = g_string_new("\n");
    g_autoptr(GString) after = g_string_new("\n");
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        if (**line != '+')
            g_string_append_printf(before, "%s\n", *line + 1);
        if (**line != '-')
            g_string_append_printf(after, "%s\n", *line + 1);
    }
    g_autofree char *old_text = files_read_text(path, NULL);
    g_autoptr(GString) text = g_string_new(old_text);
    assert_int_equal(g_string_replace(text, before->str, after->str, 0), 1);
    assert_true(files_write(path, text->str, -1, NULL));
}

static void the_tutorial_ends_with_a_bitstream(void **state G_GNUC_UNUSED)
{
    g_autofree char *page = files_read_text("docs/tutorial.md", NULL);
    g_autoptr(scratch) s = scratch_new(NULL);
    assert_int_equal(g_chdir(s->folder), 0);
    g_auto(GStrv) parts =
        g_regex_split_simple("^```(\\w+) ?(.*)\\n((?s).*?)^```$", page, G_REGEX_MULTILINE, 0);
    for (char **part = parts; part[0] && part[1]; part += 4) { // prose, kind, file, listing
        if (g_str_equal(part[1], "sh"))
            run_commands(part[3]);
        else if (g_str_equal(part[1], "diff"))
            apply_edit(part[2], part[3]);
        else
            g_free(support_write(".", part[2], part[3]));
    }
    assert_true(g_file_test("../coins-board/coins.bin", G_FILE_TEST_IS_REGULAR));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tutorial_ends_with_a_bitstream)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
