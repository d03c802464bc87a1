// Playing in a real window, with real key presses.
#include "base/files.h"
#include "window/desk.h"

#include <stdlib.h>

enum { BLUE = 0x0000FF, CYAN = 0x00FFFF, SWITCH_BODY = 0x2464B4 };

// Replays the recording with more steps after it.
static void assert_replay(desk *d, const char *design, const char *steps)
{
    g_autofree char *path = scratch_path(d->folder, "play.porch");
    g_autofree char *played = files_read_text(path, NULL);
    g_autofree char *text = g_strconcat(played, "\n", steps, NULL);
    g_free(support_write(d->folder->folder, "play.porch", text));
    g_auto(support_result) r = RUN_PORCH("sim", design, "--script", path);
    assert_string_equal(r.status ? r.err : "", "");
}

static void pong_is_played_with_keys_and_clicks_and_recorded(void **state)
{
    desk *d = *state;
    DESK_RUN(d, "pong", "--record", "play.porch");
    assert_true(desk_title_has(d, "Pong"));

    // The rightmost switch turns the court blue, which shows where the picture is.
    DESK_AWAIT(d, desk_find(d, SWITCH_BODY, NULL).width);
    desk_box switches = desk_find(d, SWITCH_BODY, NULL);
    desk_click(d, switches.x + switches.width - 8, switches.y + 8);
    DESK_AWAIT(d, desk_find(d, BLUE, NULL).height == 480);
    desk_box court = desk_find(d, BLUE, NULL);
    assert_int_equal(court.width, 640);

    desk_box top_left = {court.x, court.y, 40, 1};
    desk_do(d, "keydown w");
    DESK_AWAIT(d, desk_find(d, CYAN, &top_left).width);
    desk_do(d, "keyup w key --delay 0 space");
    DESK_AWAIT(d, desk_file_has(d, "play.porch", "release serve"));

    desk_do(d, "windowsize %s 900 880", d->window);
    DESK_AWAIT(d, desk_find(d, BLUE, NULL).x == (900 - 640) / 2);
    assert_int_equal(desk_find(d, BLUE, NULL).width, 640);
    assert_int_equal(desk_end(d, SIGTERM), 0);
    assert_replay(d, "pong", "expect signal game.left.y == 0\nexpect pixel 300 2 0000FF\n");
}

static void the_hosts_keyboard_and_mouse_feed_the_serial_devices(void **state)
{
    desk *d = *state;
    g_autofree char *design = g_canonicalize_filename("tests/lab/wires", NULL);
    DESK_RUN(d, design, "--record", "play.porch");
    desk_do(d, "key q key ctrl+u type k");
    DESK_AWAIT(d, desk_file_has(d, "play.porch", "uart"));
    DESK_AWAIT(d, desk_file_has(d, "play.porch", "release key.q"));
    desk_do(d, "key ctrl+q");
    assert_int_equal(desk_end(d, 0), 0);
    assert_true(desk_file_has(d, "play.porch", "press key.q"));
    assert_replay(d, design, "wait 20 ms\nexpect uart k\nexpect signal keyboard.bytes != 0\n");
}

static const char *const HUM = "#include <stdbool.h>\n"
                               "typedef struct { bool reset; } hum_in;\n"
                               "typedef struct { bool speaker; } hum_out;\n"
                               "typedef struct { unsigned count : 12; } hum;\n"
                               "hum_out hum_tick(hum *r, hum_in in) {\n"
                               "    r->count = in.reset ? 0 : r->count + 1;\n"
                               "    return (hum_out){r->count >> 11};\n"
                               "}\n";

// How many whole periods of 250 Hz the sound holds. The playing rate may lean by 2 %.
static unsigned count_periods(desk *d)
{
    enum { PERIOD = 48000 / 250, LOUD = 500 };
    g_autofree char *path = scratch_path(d->folder, "sound.raw");
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_file_get_contents(path, &bytes, &size, NULL);
    const int16_t(*samples)[2] = (void *)bytes;
    unsigned periods = 0;
    bool high = false;
    for (int i = 0, rose = 0; i < (int)(size / sizeof *samples); i++) {
        assert_int_equal(samples[i][0], samples[i][1]);
        if (!high && samples[i][0] > LOUD) {
            periods += abs(i - rose - PERIOD) <= PERIOD / 40 + 1;
            rose = i;
        }
        high = samples[i][0] > (high ? -LOUD : LOUD);
    }
    return periods;
}

static void the_speaker_is_heard_at_its_pitch(void **state)
{
    desk *d = *state;
    g_free(support_write(d->folder->folder, "hum.c", HUM));
    DESK_RUN(d, "hum.c", "--clock", "1024000");
    DESK_AWAIT(d, count_periods(d) >= 100);
    assert_int_equal(desk_end(d, SIGINT), 0);

    g_subprocess_launcher_setenv(d->launcher, "SDL_AUDIODRIVER", "none", TRUE);
    DESK_RUN(d, "hum.c", "--clock", "1024000");
    assert_true(desk_file_has(d, "err", "playing without sound"));
    assert_int_equal(desk_end(d, SIGTERM), 0);
}

static void a_failed_script_pauses_and_sets_the_exit_status(void **state)
{
    desk *d = *state;
    g_free(support_write(d->folder->folder, "s.porch", "wait 2 frames\nexpect pixel 0 0 123456\n"));
    DESK_RUN(d, "pong", "--script", "s.porch");
    DESK_AWAIT(d, desk_title_has(d, "(paused in frame 2) (error)"));
    assert_true(desk_file_has(d, "err", "s.porch:2: "));
    assert_int_equal(desk_end(d, SIGTERM), 1);
}

static void without_a_display_it_points_to_sim(void **state G_GNUC_UNUSED)
{
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    g_unsetenv("SDL_VIDEODRIVER");
    g_auto(support_result) r = RUN_PORCH("run", "pong");
    assert_int_equal(r.status, 2);
    assert_contains(r.err, "porch sim pong --frames 300 --video");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(pong_is_played_with_keys_and_clicks_and_recorded),
        desk_test(the_hosts_keyboard_and_mouse_feed_the_serial_devices),
        desk_test(the_speaker_is_heard_at_its_pitch),
        desk_test(a_failed_script_pauses_and_sets_the_exit_status),
        cmocka_unit_test(without_a_display_it_points_to_sim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
