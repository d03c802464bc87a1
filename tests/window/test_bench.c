// The window as a lab bench: editing, reloading, pausing, rewinding and inspecting a starter.
#include "base/files.h"
#include "board/picture.h"
#include "window/desk.h"

enum { ORANGE = 0xFF8800, GREEN = 0x00FF00, SQUARE = 32, ACCENT = 0x5CB3FF };
enum { BEAM = 0xFFFFFF, BEAM_RADIUS = 1 }; // its white core
enum { PROBLEM_CARD = 0x2A1719 };

static void edit(desk *d, const char *old_text, const char *new_text)
{
    g_autofree char *path = scratch_path(d->folder, "demo/demo.c");
    g_autofree char *before = files_read_text(path, NULL);
    g_autoptr(GString) text = g_string_new(before);
    assert_int_equal(g_string_replace(text, old_text, new_text, 1), 1);
    assert_true(files_write(path, text->str, -1, NULL));
}

// Returns where the square is.
static desk_box run_starter(desk *d)
{
    g_autofree char *folder = scratch_path(d->folder, "demo");
    g_auto(support_result) made = RUN_PORCH("new", folder);
    assert_int_equal(made.status, 0);
    DESK_RUN(d, "demo");
    DESK_AWAIT(d, desk_find(d, ORANGE, NULL).width == SQUARE &&
                      desk_find(d, ORANGE, NULL).x == 40 + 304);
    return desk_find(d, ORANGE, NULL);
}

static void saving_reloads_and_an_error_leaves_the_last_good_version(void **state)
{
    desk *d = *state;
    desk_box start = run_starter(d);
    edit(d, "0xF80", "0xF80 +");
    DESK_AWAIT(d, desk_find(d, PROBLEM_CARD, NULL).width);
    assert_true(desk_file_has(d, "err", "demo.c:"));
    desk_do(d, "key Left");
    DESK_AWAIT(d, desk_find(d, ORANGE, NULL).x < start.x);

    edit(d, "0xF80 +", "0x0F0");
    DESK_AWAIT(d, desk_find(d, GREEN, NULL).x == start.x);
    assert_int_equal(desk_find(d, PROBLEM_CARD, NULL).width, 0);

    // An error that the monitor finds opens the panel.
    int width = desk_window(d).width;
    edit(d, "vga_drive(&r->video, beam, c)", "{.hs = !beam.hs_low, .r = 15}");
    DESK_AWAIT(d, desk_window(d).width > width);
    assert_int_equal(desk_end(d, SIGTERM), 0);
}

static void play_is_paused_rewound_stepped_and_inspected(void **state)
{
    desk *d = *state;
    desk_box start = run_starter(d);
    desk_do(d, "keydown Right");
    DESK_AWAIT(d, desk_find(d, ORANGE, NULL).x > start.x + 40);
    desk_do(d, "key F5 keyup Right");
    DESK_AWAIT(d, desk_title_has(d, "paused"));

    desk_do(d, "keydown F6");
    DESK_AWAIT(d, desk_title_has(d, "paused in frame 0)"));
    desk_do(d, "keyup F6 key F9 key F9 key F9 key shift+F9");
    DESK_AWAIT(d, desk_title_has(d, "paused in frame 2)"));
    DESK_AWAIT(d, desk_find(d, ORANGE, NULL).x == start.x);

    // From vsync, the beam takes 35 lines to reach the picture.
    desk_box picture_box = {start.x - 304, start.y - 224, 640, 480};
    desk_do(d, "key --delay 1 --repeat 45 F10");
    DESK_AWAIT(d, desk_find(d, BEAM, &picture_box).y == picture_box.y + 10 - BEAM_RADIUS);

    // The panel shows the pixel's colour, and beneath it the places of the source lines.
    desk_click(d, start.x + 5, start.y + 5);
    desk_box panel = {720, 40, 380, 400};
    DESK_AWAIT(d, desk_find(d, ORANGE, &panel).width);
    desk_click(d, panel.x + 100, panel.y + 15);
    DESK_AWAIT(d, desk_find(d, ACCENT, &panel).width > 300);
    desk_do(d, "type x");
    desk_do(d, "key Escape key ctrl+d key F4 key F12");
    DESK_AWAIT(d, desk_file_has(d, "err", "saved demo-1.png"));
    assert_true(desk_file_has(d, "demo-1.vcd", "vga_hs"));
    g_auto(picture) raster = {0};
    g_autofree char *path = scratch_path(d->folder, "demo-1.png");
    assert_true(picture_read_png(&raster, path, NULL));
    assert_int_equal(raster.width * 1000 + raster.height, 800525);

    desk_do(d, "key ctrl+g key F9 key F9 key F9 key ctrl+g");
    DESK_AWAIT(d, desk_file_has(d, "err", "saved demo-1.gif"));
    assert_true(desk_file_has(d, "demo-1.gif", "GIF89a"));
    assert_int_equal(desk_end(d, SIGTERM), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(saving_reloads_and_an_error_leaves_the_last_good_version),
        desk_test(play_is_paused_rewound_stepped_and_inspected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
