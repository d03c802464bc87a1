#include "base/files.h"
#include "child.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = files_read_text(path, NULL);
    assert_non_null(text);
    assert_string_equal(text, expected);
}

static void a_write_makes_folders_and_replaces_the_whole_file(void **state G_GNUC_UNUSED)
{
    g_autoptr(child) c = child_new();
    g_autofree char *path = scratch_path(c->home, "a b/c/d.txt");
    assert_true(files_write(path, "a long text", -1, NULL));
    assert_true(files_write(path, "short text", 5, NULL));
    assert_holds(path, "short");
    g_autofree char *files = child_files(c, "a b");
    assert_string_equal(files, "d.txt ");
}

// Passing the limit on the size of files kills a process in the middle of a write.
static void a_writer_that_dies_leaves_the_old_file_alone(void **state G_GNUC_UNUSED)
{
    g_autoptr(child) c = child_new();
    g_autofree char *path = support_write(c->tmp, "a.txt", "old");
    pid_t writer = fork();
    if (writer == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        files_write(path, "more than fits", -1, NULL);
        _exit(0);
    }
    int status = 0;
    waitpid(writer, &status, 0);
    assert_int_equal(support_exit_status(status), 128 + SIGXFSZ);
    assert_holds(path, "old");
    assert_int_equal(remove(path), 0);
    child_await_tidy(c);
}

static void a_pipe_is_written_in_place(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = scratch_path(folder, "pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    g_autofree char *source = support_write(folder->folder, "source", "moved");
    assert_true(files_write(path, "written ", -1, NULL));
    assert_true(files_move(source, path, NULL));
    char text[32] = "";
    assert_true(read(reader, text, sizeof text - 1) > 0);
    close(reader);
    assert_string_equal(text, "written moved");
    assert_false(g_file_test(source, G_FILE_TEST_EXISTS));
}

static void a_redirected_descriptor_is_written_in_place(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = support_write(folder->folder, "log", "before ");
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    g_autofree char *name = g_strdup_printf("/dev/fd/%d", file);
    assert_true(files_write(name, "after", -1, NULL));
    close(file);
    assert_holds(path, "before after");
}

static void text_loses_its_byte_order_mark_and_becomes_valid(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = support_write(folder->folder, "a", "\xEF\xBB\xBFx // caf\xE9\r\n");
    assert_holds(path, "x // caf\xEF\xBF\xBD\r\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_makes_folders_and_replaces_the_whole_file),
        cmocka_unit_test(a_writer_that_dies_leaves_the_old_file_alone),
        cmocka_unit_test(a_pipe_is_written_in_place),
        cmocka_unit_test(a_redirected_descriptor_is_written_in_place),
        cmocka_unit_test(text_loses_its_byte_order_mark_and_becomes_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
