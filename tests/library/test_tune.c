#include "support/support.h"
#include <porch/tune.h>

static tone_note note_at(unsigned place)
{
    const tone_note notes[] = {{0, 0}, {10, 2}, {20, 3}, {0, 0}, {30, 1}, {0, 0}};
    return notes[place];
}

// Gives the cue, then ends a frame. Returns the half period that sounded in it, or 0.
static unsigned play_frame(tune *r, unsigned cue)
{
    for (unsigned clock = 0; clock < 4; clock++)
        tune_tick(r, (vga_beam){0}, clock == 0 ? cue : 0, note_at(r->place));
    unsigned heard = r->tone.playing.frames != 0 ? r->tone.playing.half_period : 0;
    tune_tick(r, (vga_beam){.frame_tick = true}, 0, note_at(r->place));
    return heard;
}

static void notes_follow_each_other_until_the_empty_one(void **state G_GNUC_UNUSED)
{
    const unsigned heard[] = {10, 10, 20, 20, 20, 0, 0, 0};
    tune r = {0};
    assert_int_equal(play_frame(&r, 0), 0);
    for (unsigned i = 0; i < G_N_ELEMENTS(heard); i++)
        assert_int_equal(play_frame(&r, i == 0), heard[i]);
}

static void a_cue_cuts_in(void **state G_GNUC_UNUSED)
{
    tune r = {0};
    assert_int_equal(play_frame(&r, 1), 10);
    assert_int_equal(play_frame(&r, 4), 30);
    assert_int_equal(play_frame(&r, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_follow_each_other_until_the_empty_one),
        cmocka_unit_test(a_cue_cuts_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
