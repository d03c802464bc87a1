// The high score file, and the Linux back end with files in place of a device.
#include "base/files.h"
#include "base/scratch.h"
#include "driver/highscore.h"
#include "driver/uio.h"
#include "support/support.h"

#include <gio/gio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_holds(const scratch *s, const char *expected)
{
    g_autofree char *path = scratch_path(s, "highscore.txt");
    g_autofree char *text = files_read_text(path, NULL);
    assert_string_equal(text, expected);
}

static void the_high_score_only_rises(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    g_autofree char *deep = scratch_path(s, "not yet/made");
    assert_int_equal(highscore_load(deep), 0);
    assert_true(highscore_raise(deep, 7));
    assert_int_equal(highscore_load(deep), 7);
    assert_true(highscore_raise(s->folder, 1200) && highscore_raise(s->folder, 900));
    assert_holds(s, "1200\n");
}

static void a_file_from_any_editor_is_read(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    const char *const texts[] = {"450", "\uFEFF450\r\n", "\n  000450 \n\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(support_write(s->folder, "highscore.txt", texts[i]));
        assert_int_equal(highscore_load(s->folder), 450);
    }
}

static void an_unreadable_file_is_kept(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    const char *const texts[] = {"lots\n", "12 34", "-5", "1,200", "99999999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(support_write(s->folder, "highscore.txt", texts[i]));
        assert_int_equal(highscore_load(s->folder), 0);
        assert_false(highscore_raise(s->folder, 5000));
        assert_holds(s, texts[i]);
    }
}

static void a_write_that_finds_no_room_leaves_the_old_score(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    assert_true(highscore_raise(s->folder, 100));
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, 2});
        _exit(highscore_raise(s->folder, 123456));
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_holds(s, "100\n");
    g_auto(GStrv) names = files_list(s->folder);
    assert_int_equal(g_strv_length(names), 1);
}

static void rivals_and_kills_never_lower_it(void **state G_GNUC_UNUSED)
{
    enum { RIVALS = 4, GOAL = 100 };
    g_autoptr(scratch) s = scratch_new(NULL);
    pid_t rivals[RIVALS];
    for (uint32_t i = 0; i < RIVALS; i++) {
        rivals[i] = fork();
        for (uint32_t score = i + 1; rivals[i] == 0; score += i + 1) {
            if (!highscore_raise(s->folder, score) || score > 100 * GOAL)
                _exit(0);
        }
    }
    uint32_t seen = 0;
    bool fell = false;
    for (int i = 0; seen < GOAL && i < 100000; i++) {
        uint32_t now = highscore_load(s->folder);
        fell |= now < seen;
        seen = now;
        g_usleep(100);
    }
    for (int i = 0; i < RIVALS; i++) {
        kill(rivals[i], SIGKILL);
        waitpid(rivals[i], NULL, 0);
    }
    assert_false(fell);
    assert_true(highscore_load(s->folder) >= GOAL);
    assert_true(highscore_raise(s->folder, 1000000));
    assert_holds(s, "1000000\n");
}

static void registers_are_the_bytes_of_the_mapped_file(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    g_autofree char *path = support_write(s->folder, "uio", "abcdefgh");
    uio_device d;
    assert_true(uio_open(&d, path));
    assert_int_equal(uio_read(&d, 2, 2), 'c' | 'd' << 8);
    uio_write(&d, 6, 2, 'Y' | 'Z' << 8);
    uio_write(&d, 1, 1, 'B');
    assert_true(uio_reaches(&d, 6, 2));
    assert_false(uio_reaches(&d, 8, 2) || uio_reaches(&d, 3, 2) || uio_reaches(&d, 0xFFFFFFFE, 2));
    uio_wait(&d);
    uio_close(&d);
    g_autofree char *after = files_read_text(path, NULL);
    assert_string_equal(after, "aBcdefYZ");
    assert_false(uio_open(&d, s->folder));
}

static void a_wait_unmasks_the_interrupt_and_takes_its_count(void **state G_GNUC_UNUSED)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    uio_device d = {.file = ends[0], .has_interrupt = true};
    uint32_t word = 41;
    assert_int_equal(write(ends[1], &word, sizeof word), sizeof word);
    uio_wait(&d);
    assert_true(d.has_interrupt);
    assert_int_equal(read(ends[1], &word, sizeof word), sizeof word);
    assert_int_equal(word, 1);
    assert_int_equal(read(ends[0], &word, sizeof word), -1);
    close(ends[0]);
    close(ends[1]);
}

static void the_example_runs_on_the_linux_back_end_until_told_to_quit(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    g_autofree char *path = scratch_path(s, "uio");
    assert_true(files_write(path, (uint16_t[]){0, 0, 0, 0}, 8, NULL));
    uio_device d;
    assert_true(uio_open(&d, path));
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_setenv(launcher, "PORCH_UIO", path, TRUE);
    g_autoptr(GSubprocess) p = g_subprocess_launcher_spawn(launcher, NULL, BOUNCER_LINUX, NULL);
    for (int ms = 0; uio_read(&d, 0, 2) < 112 && ms < 30000; ms++)
        g_usleep(1000);
    g_subprocess_send_signal(p, SIGINT);
    assert_true(g_subprocess_wait_check(p, NULL, NULL));
    assert_int_equal((uio_read(&d, 0, 2) - 100) / 4, (uio_read(&d, 2, 2) - 100) / 3);
    assert_int_equal(uio_read(&d, 4, 2), 0xFC0);
    uio_close(&d);
}

static void centipede_links_for_the_de1_socs_arm(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) s = scratch_new(NULL);
    g_autofree char *path = scratch_path(s, "centipede");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "clang", "--target=arm-linux-gnueabihf", "-mcpu=cortex-a9",
                            "-static", "-Wall", "-Werror", "-Idriver", "-o", path, "driver/linux.c",
                            "driver/uio.c", "driver/highscore.c", NULL);
    g_auto(GStrv) names = files_list("designs/centipede/software");
    for (char **name = names; *name; name++) {
        g_autofree char *source = g_build_filename("designs/centipede/software", *name, NULL);
        if (g_str_has_suffix(source, ".c"))
            g_strv_builder_add(builder, source);
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(support_result) r = support_run((const char *const *)argv);
    assert_string_equal(r.err, "");
    enum { ELF_MACHINE_OFFSET = 18, ELF_ARM = 40 };
    g_autofree char *program = NULL;
    assert_true(g_file_get_contents(path, &program, NULL, NULL));
    assert_int_equal(program[ELF_MACHINE_OFFSET], ELF_ARM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_high_score_only_rises),
        cmocka_unit_test(a_file_from_any_editor_is_read),
        cmocka_unit_test(an_unreadable_file_is_kept),
        cmocka_unit_test(a_write_that_finds_no_room_leaves_the_old_score),
        cmocka_unit_test(rivals_and_kills_never_lower_it),
        cmocka_unit_test(registers_are_the_bytes_of_the_mapped_file),
        cmocka_unit_test(a_wait_unmasks_the_interrupt_and_takes_its_count),
        cmocka_unit_test(the_example_runs_on_the_linux_back_end_until_told_to_quit),
        cmocka_unit_test(centipede_links_for_the_de1_socs_arm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
