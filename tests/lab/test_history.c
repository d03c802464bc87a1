// Rewinding, recording and looking into the past.
#include "base/files.h"
#include "base/scratch.h"
#include "gadget.h"
#include "lab/history.h"
#include "lab/inspect.h"
#include "lab/record.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// Runs a while, and then works a control other than reset.
static void fiddle(lab *l, GRand *random)
{
    assert_true(lab_run(l, (uint64_t)g_rand_int_range(random, 1, GADGET_FRAME), NULL));
    lab_set_control(l, (unsigned)g_rand_int_range(random, 1, (int)lab_control_count(l)),
                    g_rand_int(random));
}

static void assert_digest(lab *l, const char *expected)
{
    g_autofree char *digest = gadget_digest(l);
    assert_string_equal(digest, expected);
}

static void any_clock_comes_back_exactly(void **state)
{
    enum { MOMENTS = 30 };
    g_autoptr(lab) l = gadget_open(state, (lab_options){.history = true});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    uint64_t clocks[MOMENTS];
    for (int i = 0; i < MOMENTS; i++) {
        fiddle(l, random);
        clocks[i] = lab_clock(l);
        g_ptr_array_add(digests, gadget_digest(l));
    }
    for (int i = 0; i < 2 * MOMENTS; i++) {
        int moment = g_rand_int_range(random, 0, MOMENTS);
        history_seek(l, clocks[moment]);
        assert_digest(l, digests->pdata[moment]);
    }
    history_seek_frame(l, 3);
    assert_int_equal(lab_clock(l), GADGET_FIRST_FRAME + 2 * GADGET_FRAME);
    history_seek(l, UINT64_MAX);
    assert_digest(l, digests->pdata[MOMENTS - 1]);
}

static void running_on_drops_the_old_future(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){.history = true});
    assert_plays(l, "wait 2 frames\npress go\nwait 3 frames\nexpect signal bar == 3");
    history_seek_frame(l, 1);
    assert_plays(l, "wait 2 frames\nexpect signal bar == 0");
    assert_int_equal(history_last_clock(l), lab_clock(l));
    history_seek(l, 0);
    history_seek_frame(l, 9);
    assert_plays(l, "expect signal bar == 0\nexpect signal falling == -3");
}

static void old_snapshots_thin_out_but_still_serve(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){.history = true});
    assert_plays(l, "press go\nwait 33 frames\nwait 99 clocks\nrelease go");
    uint64_t clock = lab_clock(l);
    g_autofree char *then = gadget_digest(l);
    assert_plays(l, "wait 600 frames");
    history_seek(l, clock);
    assert_digest(l, then);
}

static void assert_replays(void **state, const char *path, const char *digest)
{
    g_autofree char *text = files_read_text(path, NULL);
    g_autoptr(lab) again = gadget_open(state, (lab_options){0});
    assert_plays(again, text);
    assert_digest(again, digest);
}

static void a_recording_replays_exactly_across_rewinds(void **state)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = scratch_path(folder, "play.porch");
    g_autoptr(lab) l = gadget_open(state, (lab_options){.history = true});
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    assert_true(record_start(l, path, NULL));
    for (int i = 1; i <= 60; i++) {
        fiddle(l, random);
        if (i % 20 == 0)
            history_seek(l, lab_clock(l) * 3 / 4);
    }
    g_autofree char *digest = gadget_digest(l);
    assert_true(record_finish(l, NULL));
    assert_replays(state, path, digest);
}

static void a_recording_outlives_kill_9(void **state)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *path = scratch_path(folder, "play.porch");
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    pid_t child = fork();
    if (child == 0)
        record_start(l, path, NULL);
    for (int i = 0; i < 20; i++)
        fiddle(l, random);
    lab_run_frames(l, 11, NULL);
    if (child == 0)
        raise(SIGKILL);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    g_autofree char *digest = gadget_digest(l);
    assert_replays(state, path, digest);
}

static uint64_t value_at(lab *l, uint64_t clock, const char *path)
{
    g_autoptr(GArray) signals = inspect_signals(l);
    g_autoptr(inspection) then = inspect_at(l, clock);
    for (unsigned i = 0; i < signals->len; i++) {
        if (g_str_equal(g_array_index(signals, inspect_signal, i).path, path))
            return inspection_value(then, g_array_index(signals, inspect_signal, i).node);
    }
    return UINT64_MAX;
}

static void a_pixel_tells_its_clock_signals_and_source_line(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){.history = true});
    assert_plays(l, "press go\nwait 4 frames\nwait 2000 clocks");
    g_autofree char *before = gadget_digest(l);

    uint64_t shown = 0, live = 0;
    assert_true(lab_pixel_clock(l, LAB_VIEW_FRAME, 3, 9, &shown));
    assert_int_equal(shown, 3 * GADGET_FRAME + 9 * GADGET_LINE + 3 + 1);
    assert_int_equal(value_at(l, shown, "beam.y"), 9);
    assert_int_equal(value_at(l, shown, "vga_r"), 7);
    assert_true(lab_pixel_clock(l, LAB_VIEW_LIVE, 3, 9, &live));
    assert_int_equal(live, shown + GADGET_FRAME);
    assert_int_equal(value_at(l, live, "vga_r"), 0);
    assert_false(lab_pixel_clock(l, LAB_VIEW_FRAME, 64, 0, &live));

    g_autoptr(GArray) causes = inspect_colour(l, shown);
    const inspect_cause *first = &g_array_index(causes, inspect_cause, 0);
    assert_true(causes->len > 0);
    assert_in_range(first->pos.line, gadget_line_of(GADGET "/gadget.c", "x == bar"),
                    gadget_line_of(GADGET "/gadget.c", "// the bar"));
    assert_int_equal(first->clocks_earlier, 1);
    assert_digest(l, before);
}

static void the_beam_is_where_the_next_pixel_goes(void **state)
{
    g_autoptr(lab) l = gadget_open(state, (lab_options){0});
    for (int frame = 1; frame <= 2; frame++) {
        assert_plays(l, "wait 1 frames\nwait 1385 clocks\n"
                        "expect signal beam.x == 26\nexpect signal beam.y == 10");
        int x = 0, y = 0;
        assert_true(lab_beam(l, LAB_VIEW_LIVE, &x, &y));
        assert_int_equal(x, 25);
        if (frame == 2) // with no standard to go by, the first frame's length is not known
            assert_int_equal(y, 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_clock_comes_back_exactly),
        cmocka_unit_test(running_on_drops_the_old_future),
        cmocka_unit_test(old_snapshots_thin_out_but_still_serve),
        cmocka_unit_test(a_recording_replays_exactly_across_rewinds),
        cmocka_unit_test(a_recording_outlives_kill_9),
        cmocka_unit_test(a_pixel_tells_its_clock_signals_and_source_line),
        cmocka_unit_test(the_beam_is_where_the_next_pixel_goes),
    };
    return cmocka_run_group_tests(tests, gadget_import, gadget_release);
}
