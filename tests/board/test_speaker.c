// The speaker's filter, and the ear that listens to it.
#include "board/ear.h"
#include "board/speaker.h"
#include "support/support.h"

#include <math.h>

enum { CLOCK_HZ = 2517500, CLOCKS = CLOCK_HZ / 10 };

static bool square(double hz, uint32_t clock)
{
    return fmod(clock * hz / CLOCK_HZ, 1) < 0.5;
}

// A sine wave as pulses of varying width, 32 clocks apart.
static bool modulated(double hz, uint32_t clock)
{
    return clock % 32 < 16 + 12 * sin(2 * G_PI * hz * clock / CLOCK_HZ);
}

static GArray *play(bool (*wave)(double, uint32_t), double hz, uint32_t block_clocks)
{
    speaker s;
    speaker_init(&s, CLOCK_HZ, 1);
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(int16_t[2]));
    g_autoptr(pin_block) pins = pin_block_new();
    pin_block_add(pins, PIN_CHANGES, 1);
    for (uint32_t start = 0; start < CLOCKS; start += block_clocks) {
        uint32_t clocks = MIN(block_clocks, CLOCKS - start);
        pin_block_begin(pins);
        for (uint32_t i = 0; i < clocks; i++)
            pin_put(pins->channels, i, wave(hz, start + i));
        speaker_tick(&s, pins->channels, clocks, samples);
    }
    return samples;
}

// What an ear makes of all but the start.
static ear listen(bool (*wave)(double, uint32_t), double hz)
{
    g_autoptr(GArray) samples = play(wave, hz, PIN_BLOCK_CLOCKS);
    ear e;
    ear_init(&e, SPEAKER_HZ);
    for (size_t i = 0; i < samples->len; i++) {
        if (i == 100)
            ear_forget(&e);
        ear_hear(&e, g_array_index(samples, int16_t, 2 * i));
    }
    return e;
}

static void samples_neither_drift_nor_depend_on_blocks(void **state)
{
    (void)state;
    g_autoptr(GArray) large = play(square, 440, PIN_BLOCK_CLOCKS), small = play(square, 440, 7);
    assert_int_equal(large->len, SPEAKER_HZ / 10);
    assert_int_equal(small->len, large->len);
    assert_memory_equal(small->data, large->data, large->len * sizeof(int16_t[2]));
}

static void pitch_is_heard_in_square_waves_and_in_pwm(void **state)
{
    (void)state;
    const double pitches[] = {55, 440, 1234, 5000};
    for (size_t i = 0; i < G_N_ELEMENTS(pitches); i++) {
        ear plain = listen(square, pitches[i]), pwm = listen(modulated, pitches[i]);
        assert_true(fabs(ear_pitch(&plain) / pitches[i] - 1) < 0.01);
        assert_true(fabs(ear_pitch(&pwm) / pitches[i] - 1) < 0.01);
    }
}

static void what_is_above_hearing_is_silent(void **state)
{
    (void)state;
    ear carrier = listen(modulated, 0), steady = listen(square, 0), heard = listen(square, 10000);
    assert_false(ear_heard_sound(&carrier));
    assert_false(ear_heard_sound(&steady));
    assert_true(ear_heard_sound(&heard));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_neither_drift_nor_depend_on_blocks),
        cmocka_unit_test(pitch_is_heard_in_square_waves_and_in_pwm),
        cmocka_unit_test(what_is_above_hearing_is_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
