// However a command ends, it leaves no part of a file, no scratch folder and no process.
#include "base/files.h"
#include "child.h"

#include <signal.h>
#include <string.h>

// Ctrl-C reaches the whole foreground group; `kill` only porch.
static void stop(child *c, int signal_number)
{
    assert_int_equal(kill(signal_number == SIGINT ? -c->pid : c->pid, signal_number), 0);
    assert_int_equal(child_wait(c, NULL), 128 + signal_number);
    child_await_tidy(c);
}

static void assert_only_the_old_file(const child *c, const char *name)
{
    g_autofree char *files = child_files(c, "out");
    assert_string_equal(g_strchomp(files), name);
    g_autofree char *path = g_build_filename(c->home->folder, "out", name, NULL);
    g_autofree char *text = files_read_text(path, NULL);
    assert_string_equal(text, "old");
}

static void a_stopped_recording_changes_no_file(void **state G_GNUC_UNUSED)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(child) c = child_new();
        g_free(support_write(c->home->folder, "out/a.wav", "old"));
        child_start(c, "porch sim pingpong --frames 100000 --video out/a.mp4 --wav out/a.wav "
                       "--png out/a.png --vcd out/a.vcd --vcd-signals vga_hs");
        child_await_tool(c, "ffmpeg");
        child_await_file(c, "draft.wav");
        stop(c, signals[i]);
        assert_only_the_old_file(c, "a.wav");
    }
}

static void a_stopped_build_ends_its_tools_and_leaves_no_bitstream(void **state G_GNUC_UNUSED)
{
    g_autoptr(child) c = child_new();
    child_start(c, "porch build ball --board icebreaker -o out");
    child_await_tool(c, "yosys");
    stop(c, SIGINT);
    g_autofree char *files = child_files(c, "out");
    assert_contains(files, "ball.v ");
    assert_null(strstr(files, ".bin"));
    assert_null(strstr(files, ".porch-"));
}

static void a_stopped_comparison_ends_its_simulator(void **state G_GNUC_UNUSED)
{
    g_autoptr(child) c = child_new();
    child_start(c, "porch verify ball --with icarus --slow-clocks 20000000");
    child_await_tool(c, "vvp");
    stop(c, SIGTERM);
}

// A limit on the size of files stands in for a full disk. It holds for porch's tools too, so a
// first run fills the cache.
static void an_output_that_does_not_fit_is_named_and_changes_no_file(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *first, *line, *output;
        rlim_t limit_bytes;
    } cases[] = {
        {"sim pingpong --frames 1", "sim pingpong --frames 600 --wav out/a.wav", "a.wav", 300000},
        {"sim pingpong --frames 1", "sim pingpong --vcd out/a.vcd", "a.vcd", 300000},
        {"export ball -o first", "export ball -o out", "ball.v", 1000},
        {"export ball -o first", "build ball --board goboard -o out", "ball.v", 1000},
        {"convert in.hex -o first.mif", "convert in.hex --depth 9000 -o out/a.coe", "a.coe", 1000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(child) c = child_new();
        g_free(support_write(c->home->folder, "in.hex", "12\n34\n"));
        g_free(support_write(c->home->folder, "out/notes.txt", "old"));
        g_autofree char *first = g_strconcat("porch ", cases[i].first, NULL);
        child_start(c, first);
        assert_int_equal(child_wait(c, NULL), 0);

        c->file_limit_bytes = cases[i].limit_bytes;
        g_autofree char *line = g_strconcat("porch ", cases[i].line, NULL), *messages = NULL;
        child_start(c, line);
        int status = child_wait(c, &messages);
        g_autofree char *named = g_strconcat("out/", cases[i].output, ": ", NULL);
        assert_contains(messages, named);
        assert_contains(messages, "File too large");
        assert_int_equal(status, 1);
        child_await_tidy(c);
        assert_only_the_old_file(c, "notes.txt");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_recording_changes_no_file),
        cmocka_unit_test(a_stopped_build_ends_its_tools_and_leaves_no_bitstream),
        cmocka_unit_test(a_stopped_comparison_ends_its_simulator),
        cmocka_unit_test(an_output_that_does_not_fit_is_named_and_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
