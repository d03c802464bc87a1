// Centipede whole: the software, the hardware in the engine, and the board.
#include "base/files.h"
#include "base/scratch.h"
#include "lab/history.h"
#include "lab/player.h"
#include "lab/record.h"
#include "support/support.h"

#include <string.h>

extern const int16_t fanfare_sound[];

typedef struct {
    scratch *home;
    project *project;
    char *highscore_path;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = g_new(fixture, 1);
    f->home = scratch_new(NULL);
    g_setenv("XDG_DATA_HOME", f->home->folder, TRUE);
    f->project = project_open("centipede", &(project_options){0}, NULL);
    f->highscore_path = scratch_path(f->home, "porch/centipede/highscore.txt");
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    project_free(f->project);
    scratch_free(f->home);
    g_free(f->highscore_path);
    g_free(f);
    return 0;
}

static lab *open_lab(const fixture *f, lab_options options)
{
    g_autoptr(GError) error = NULL;
    lab *l = lab_open(f->project, &options, &error);
    assert_no_error(error);
    return l;
}

static void act(lab *l, const char *steps, unsigned frames)
{
    g_autoptr(GError) error = NULL;
    if (lab_do(l, steps, &error))
        lab_run_frames(l, frames, &error);
    assert_no_error(error);
}

static uint64_t saved_highscore(const fixture *f)
{
    g_autofree char *text = files_read_text(f->highscore_path, NULL);
    return text ? g_ascii_strtoull(text, NULL, 10) : 0;
}

static uint32_t mix(uint32_t sum, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)data + at, sizeof word);
        sum = sum * 33 + word;
    }
    return sum;
}

// Of the last frame, and of the samples since the last call.
static uint32_t checksum(lab *l, picture *frame)
{
    enum { MOST_SAMPLES = 4096 };
    int16_t samples[MOST_SAMPLES][2];
    assert_true(lab_picture(l, LAB_VIEW_FRAME, frame));
    uint32_t sum = mix(0, frame->pixels, sizeof *frame->pixels * frame->width * frame->height);
    return mix(sum, samples, lab_take_sound(l, samples, MOST_SAMPLES) * sizeof *samples);
}

static void a_recorded_game_replays_to_the_same_frames_and_samples(void **state)
{
    const fixture *f = *state;
    g_autofree char *recording = scratch_path(f->home, "game.porch");
    g_autoptr(GArray) sums = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_auto(picture) frame = {0};
    assert_true(files_write(f->highscore_path, "20\n", -1, NULL));

    g_autoptr(lab) live = open_lab(f, (lab_options){.sound = true, .saved_data = true});
    assert_true(record_start(live, recording, NULL));
    act(live, "seed 6871\nhighscore 20", 0);
    // The high score is saved as the last life goes; the rest is "game over" on the screen.
    for (unsigned i = 0, frames_left = 90; frames_left > 0; i++) {
        assert_true(i < 2000);
        const char *roll = i / 24 % 2 ? "mouse 9 4" : "mouse -9 4";
        act(live, i == 3 || i == 70 ? "press fire" : i == 6 || i == 130 ? "release fire" : roll, 1);
        g_array_append_vals(sums, (uint32_t[]){checksum(live, &frame)}, 1);
        frames_left -= saved_highscore(f) > 20;
    }
    assert_true(record_finish(live, NULL));
    g_clear_pointer(&live, lab_free);
    assert_true(files_write(f->highscore_path, "10\n", -1, NULL));

    g_autoptr(lab) again = open_lab(f, (lab_options){.sound = true, .block_clocks = 9973});
    g_autoptr(script) steps = script_read(recording, NULL);
    g_autoptr(player) replay = player_new(again, steps, NULL, NULL);
    for (unsigned i = 0; i < sums->len; i++) {
        while (lab_frames(again) == i)
            assert_true(player_run(replay, UINT64_MAX, NULL));
        assert_int_equal(checksum(again, &frame), g_array_index(sums, uint32_t, i));
    }
    assert_true(player_done(replay));
    g_clear_pointer(&again, lab_free);
    assert_int_equal(saved_highscore(f), 10);
}

static void quitting_in_the_middle_of_a_game_saves_the_high_score(void **state)
{
    const fixture *f = *state;
    assert_true(files_write(f->highscore_path, "0\n", -1, NULL));
    lab *l = open_lab(f, (lab_options){.saved_data = true});
    act(l, "seed 1", 3);
    act(l, "press fire", 150);
    assert_int_equal(saved_highscore(f), 0);
    lab_free(l);
    assert_true(saved_highscore(f) >= 50);
}

static void a_rewind_brings_the_software_back_too(void **state)
{
    g_autoptr(lab) l = open_lab(*state, (lab_options){.history = true});
    g_auto(picture) frame = {0};
    act(l, "", 3);
    act(l, "press fire", 17);
    uint32_t early = checksum(l, &frame);
    act(l, "mouse 20 0", 10);
    uint32_t late = checksum(l, &frame);
    history_seek_frame(l, 20);
    assert_int_equal(checksum(l, &frame), early);
    history_seek_frame(l, 30);
    assert_int_equal(checksum(l, &frame), late);

    history_seek_frame(l, 19);
    act(l, "mouse -20 0", 11);
    act(l, "expect signal sprites.shown.sprites[4].x == 292", 0);
}

// An I2S receiver that shares no code with the board's codec.
typedef struct {
    unsigned bit_clock, lr_clock, data; // ports
    bool was_high, was_right;
    unsigned bits;
    uint16_t word;
    GArray *left;
} probe;

static bool listen(const pin_channel *taps, uint32_t clocks, void *data,
                   GError **error G_GNUC_UNUSED)
{
    probe *p = data;
    for (uint32_t i = 0; p->left && i < clocks; i++) {
        bool high = pin_value_at(&taps[p->bit_clock], i), rises = high && !p->was_high;
        p->was_high = high;
        if (!rises)
            continue;
        bool right = pin_value_at(&taps[p->lr_clock], i);
        p->bits = right == p->was_right ? p->bits + 1 : 0;
        p->was_right = right;
        p->word = (uint16_t)((uint64_t)p->word << 1 | pin_value_at(&taps[p->data], i));
        if (!right && p->bits == 16)
            g_array_append_val(p->left, p->word);
    }
    return true;
}

static unsigned port_named(const lab *l, const char *name)
{
    unsigned i = 0;
    while (!g_str_equal(NET_PORT(lab_design(l), i)->name, name))
        i++;
    return i;
}

static void the_codecs_pins_carry_the_roms_samples(void **state)
{
    enum { REPEATS = 4, LENGTH = 11000 };
    probe p = {0};
    g_autoptr(lab) l = open_lab(*state, (lab_options){.observe = listen, .observe_data = &p});
    act(l, "", 4);
    g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(int16_t));
    p = (probe){port_named(l, "aud_bclk"), port_named(l, "aud_daclrck"),
                port_named(l, "aud_dacdat"), .left = left};
    act(l, "press fire", 60);
    const int16_t *heard = (const void *)left->data, *rom = fanfare_sound;
    size_t start = 0;
    while (start < left->len && heard[start] == 0)
        start++;
    while (*rom == 0)
        rom++;
    assert_true(left->len >= start + (size_t)LENGTH * REPEATS);
    for (size_t i = 0; i < (size_t)LENGTH * REPEATS; i++)
        assert_int_equal(heard[start + i], rom[i / REPEATS]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recorded_game_replays_to_the_same_frames_and_samples),
        cmocka_unit_test(quitting_in_the_middle_of_a_game_saves_the_high_score),
        cmocka_unit_test(a_rewind_brings_the_software_back_too),
        cmocka_unit_test(the_codecs_pins_carry_the_roms_samples),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
