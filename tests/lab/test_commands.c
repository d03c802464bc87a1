// porch sim and porch test, as a user calls them.
#include "base/files.h"
#include "base/scratch.h"
#include "gadget.h"

#include <sndfile.h>
#include <unistd.h>

static const char COUNTER[] = "typedef struct { _Bool up; } count_in;\n"
                              "typedef struct { unsigned value : 8; } count_out;\n"
                              "typedef struct { unsigned n : 8; } count;\n"
                              "count_out count_tick(count *r, count_in in) {\n"
                              "    count_out out = {r->n};\n"
                              "    r->n = r->n + in.up;\n"
                              "    return out;\n"
                              "}\n";

static int make_folder(void **state)
{
    *state = scratch_new(NULL);
    return 0;
}

static int remove_folder(void **state)
{
    scratch_free(*state);
    return 0;
}

// A path in the test's folder, which holds `text` if that is given.
static const char *file(void **state, const char *name, const char *text)
{
    const scratch *s = *state;
    g_autofree char *path = text ? support_write(s->folder, name, text) : scratch_path(s, name);
    return g_intern_string(path);
}

static void sim_counts_frames_and_cycles(void **state)
{
    const char *script = file(state, "s.porch", "wait 2 frames\nwait 9 clocks\n");
    g_auto(support_result) usual = RUN_PORCH("sim", GADGET, "--json");
    assert_contains(usual.out, "{\"frames\":60,\"cycles\":335441,\"mode\":null,\"findings\":[{");
    assert_int_equal(usual.status, 0);
    g_auto(support_result) to_end = RUN_PORCH("sim", GADGET, "--json", "--script", script);
    assert_contains(to_end.out, "{\"frames\":2,\"cycles\":10650,");
    g_auto(support_result) cut =
        RUN_PORCH("sim", GADGET, "--json", "--script", script, "--frames=1");
    assert_contains(cut.out, "{\"frames\":1,\"cycles\":5041,");
    g_auto(support_result) on =
        RUN_PORCH("sim", GADGET, "--json", "--script", script, "--frames=4");
    assert_contains(on.out, "{\"frames\":4,");
}

static void sim_writes_picture_sound_and_film(void **state)
{
    const char *script = file(state, "s.porch", "press beep_n\npress go\nwait 30 frames\n");
    const char *png = file(state, "new folder/a.png", NULL), *wav = file(state, "a.wav", NULL);
    const char *mp4 = file(state, "-a b:c.MP4", NULL), *gif = file(state, "a.gif", NULL);
    g_auto(support_result) r =
        RUN_PORCH("sim", GADGET, "--script", script, "--png", png, "--wav", wav, "--video", mp4);
    assert_int_equal(r.status, 0);

    g_auto(picture) p = {0};
    assert_true(picture_read_png(&p, png, NULL));
    assert_int_equal(p.width * 1000 + p.height, 64060);
    assert_int_equal(p.pixels[29], 0xFF0000);
    SF_INFO info = {0};
    assert_int_equal(sf_close(sf_open(wav, SFM_READ, &info)), 0);
    assert_int_equal(info.samplerate, 48000);
    assert_int_equal(info.frames, (GADGET_FIRST_FRAME + 29 * GADGET_FRAME) / 7);

    const char *entries = "stream=codec_type,width,nb_frames";
    g_auto(support_result) film =
        RUN("ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv=p=0", mp4);
    assert_contains(film.out, "video,64,30\naudio,");
    g_auto(support_result) again = RUN_PORCH("sim", GADGET, "--script", script, "--video", gif);
    assert_int_equal(again.status, 0);
    g_auto(support_result) loop =
        RUN("ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv=p=0", gif);
    assert_contains(loop.out, "video,64,15");
}

static void a_design_needs_no_video_until_it_waits_for_a_frame(void **state)
{
    const char *design = file(state, "count.c", COUNTER);
    const char *script =
        file(state, "s.porch", "press up\nwait 5 clocks\nexpect signal value == 5");
    g_auto(support_result) good = RUN_PORCH("sim", design, "--script", script, "--json");
    assert_string_equal(good.out, "{\"frames\":0,\"cycles\":5,\"mode\":null,\"findings\":[]}\n");
    assert_int_equal(good.status, 0);
    g_auto(support_result) bad = RUN_PORCH("sim", design, "--json");
    assert_contains(bad.out, "\"id\":\"no-sync\",\"level\":\"error\"");
    assert_contains(bad.err, "[no-sync]");
    assert_int_equal(bad.status, 1);
}

static void wrong_calls_exit_with_2(void **state)
{
    const char *const cases[][2] = {{"--frames", "0"},
                                    {"--frames", "many"},
                                    {"--video", file(state, "a.avi", NULL)},
                                    {"--vcd-lines", "3"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(support_result) r = RUN_PORCH("sim", GADGET, cases[i][0], cases[i][1]);
        assert_int_equal(r.status, 2);
    }
}

static void an_interrupted_run_leaves_the_old_files(void **state)
{
    const char *wav = file(state, "out/a.wav", "old"), *vcd = file(state, "out/a.vcd", NULL);
    g_autofree char *porch = support_porch_path();
    g_auto(support_result) r = RUN("timeout", "-s", "INT", "1", porch, "sim", GADGET, "--frames",
                                   "99999999", "--wav", wav, "--vcd", vcd, "--vcd-clocks", "99");
    assert_int_equal(r.status, 124);
    g_auto(GStrv) names = files_list(file(state, "out", NULL));
    assert_int_equal(g_strv_length(names), 1);
    g_autofree char *text = files_read_text(wav, NULL);
    assert_string_equal(text, "old");
}

static void test_updates_frames_and_shows_how_they_differ(void **state)
{
    const char *script = file(state, "t/a.porch", "wait 2 frames\nexpect frame \"the bar.png\"\n");
    const char *failures = file(state, "failures", NULL);
    g_auto(support_result) empty = RUN_PORCH("test", GADGET, file(state, "empty.porch", "# no\n"));
    assert_int_equal(empty.status, 1);
    g_auto(support_result) missing = RUN_PORCH("test", GADGET, script);
    assert_int_equal(missing.status, 1);
    assert_contains(missing.err, "--update");
    g_auto(support_result) updated = RUN_PORCH("test", GADGET, script, "--update");
    g_auto(support_result) passed = RUN_PORCH("test", GADGET, script);
    assert_int_equal(updated.status + passed.status, 0);

    file(state, "t/a.porch", "press go\nwait 2 frames\nexpect frame \"the bar.png\"\n");
    g_auto(support_result) failed = RUN_PORCH("test", GADGET, script, "--failures", failures);
    assert_int_equal(failed.status, 1);
    assert_contains(failed.err, "a.porch:3: the frame differs from the bar.png: 120 pixels");
    const char *kinds[] = {"expected", "actual", "difference"};
    const uint32_t second_pixels[] = {0x0000AA, 0xFF0000, 0xFF0000};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *path =
            g_strdup_printf("%s/tests-lab-designs-gadget/a.%s.png", failures, kinds[i]);
        g_auto(picture) p = {0};
        assert_true(picture_read_png(&p, path, NULL));
        assert_int_equal(p.pixels[1], second_pixels[i]);
    }
}

static void update_writes_only_pictures_beside_the_script(void **state)
{
    file(state, "t/keep", "");
    assert_int_equal(symlink("..", file(state, "t/link", NULL)), 0);
    const char *const targets[] = {"../out.png", "link/out.png", "notes.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_autofree char *text = g_strdup_printf("wait 1 frames\nexpect frame %s\n", targets[i]);
        g_auto(support_result) r =
            RUN_PORCH("test", GADGET, file(state, "t/a.porch", text), "--update");
        assert_int_equal(r.status, 1);
        assert_contains(r.err, "--update writes only");
    }
    assert_false(g_file_test(file(state, "out.png", NULL), G_FILE_TEST_EXISTS));
}

static void one_broken_design_does_not_stop_a_class(void **state)
{
    const char *const students[][2] = {
        {"a&b", "press up\nwait 3 clocks\nexpect signal value == 3"},
        {"endless", "press up\nwait 999999999999999 clocks"},
        {"wrong", "expect signal value < 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(students); i++) {
        g_autofree char *source = g_strconcat(students[i][0], "/count.c", NULL);
        g_autofree char *script = g_strconcat(students[i][0], "/tests/t.porch", NULL);
        file(state, source, COUNTER);
        file(state, script, students[i][1]);
    }
    const char *junit = file(state, "report.xml", NULL);
    const char *good = file(state, "a&b/count.c", NULL);
    // The sanitizers reserve more address space than any limit allows.
    g_auto(support_result) r =
        RUN_PORCH("test", file(state, "broken/count.c", "int x = ;"), good,
                  file(state, "wrong", NULL), "--memory=0", "--junit", junit);
    assert_int_equal(r.status, 1);
    assert_contains(r.out, "1 passed, 2 failed");
    g_autofree char *xml = files_read_text(junit, NULL);
    assert_contains(xml, "<testsuites name=\"porch\" tests=\"3\" failures=\"1\" errors=\"1\"");
    assert_contains(xml, "a&amp;b/count.c\" name=\"t.porch\"");
    assert_contains(xml, "t.porch:1: value is 0, expected &lt; 0</failure>");

    g_auto(support_result) slow = RUN_PORCH("test", file(state, "endless", NULL), "--timeout=1");
    assert_int_equal(slow.status, 1);
    assert_contains(slow.err, "time limit of 1 s");
    g_auto(support_result) large = RUN_PORCH("test", good, "--memory=1");
    assert_int_equal(large.status, 1);
    assert_contains(large.err, "limit of 1 MiB");
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(sim_counts_frames_and_cycles),
        IN_FOLDER(sim_writes_picture_sound_and_film),
        IN_FOLDER(a_design_needs_no_video_until_it_waits_for_a_frame),
        IN_FOLDER(wrong_calls_exit_with_2),
        IN_FOLDER(an_interrupted_run_leaves_the_old_files),
        IN_FOLDER(test_updates_frames_and_shows_how_they_differ),
        IN_FOLDER(update_writes_only_pictures_beside_the_script),
        IN_FOLDER(one_broken_design_does_not_stop_a_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
