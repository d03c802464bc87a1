#include "support/support.h"

#include <porch/tone.h>

// The rising edges in some frames, at one clock a line.
static int listen_for(tone *r, tone_note note, int frames)
{
    bool was = tone_tick(r, (vga_beam){0}, note);
    int edges = 0;
    for (int line = 1; line <= 525 * frames; line++) {
        vga_beam beam = {.line_tick = true, .frame_tick = line % 525 == 0};
        bool level = tone_tick(r, beam, TONE_NONE);
        edges += level && !was;
        was = level;
    }
    return edges;
}

static void a_note_is_within_three_percent_of_its_pitch(void **state G_GNUC_UNUSED)
{
    for (int hz = 62; hz <= 940; hz += 3) {
        tone r = {0};
        assert_in_range(listen_for(&r, TONE_NOTE(hz, 60), 60), hz * 97 / 100, hz * 103 / 100 + 2);
    }
}

static void a_note_lasts_its_frames_and_then_the_speaker_rests_low(void **state G_GNUC_UNUSED)
{
    tone r = {0};
    assert_int_equal(listen_for(&r, TONE_NONE, 2), 0);
    assert_in_range(listen_for(&r, TONE_NOTE(600, 3), 10), 30, 31);
    assert_false(tone_tick(&r, (vga_beam){0}, TONE_NONE));
}

static void a_new_note_cuts_the_last_one_short(void **state G_GNUC_UNUSED)
{
    tone r = {0};
    listen_for(&r, TONE_NOTE(900, 60), 1);
    assert_in_range(listen_for(&r, TONE_NOTE(120, 2), 10), 4, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_note_is_within_three_percent_of_its_pitch),
        cmocka_unit_test(a_note_lasts_its_frames_and_then_the_speaker_rests_low),
        cmocka_unit_test(a_new_note_cuts_the_last_one_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
