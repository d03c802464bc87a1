// A tone made a frame at a time, and played by a device with a clock of its own.
#include "support/support.h"
#include "window/sound_queue.h"

#include <math.h>
#include <stdlib.h>

enum { FRAME = 800, BUFFER = 480, PERIOD = 200, LOUDNESS = 10000, STEEPEST = 380 };

typedef struct {
    sound_queue queue;
    unsigned made;
    double owed; // to the device, in samples
    int last, steepest;
    unsigned silent; // samples since the first sound
    bool began;
} rig;

static void make_frame(rig *r)
{
    int16_t samples[FRAME][2];
    for (int i = 0; i < FRAME; i++)
        samples[i][0] = samples[i][1] =
            (int16_t)(LOUDNESS * cos(2 * G_PI * (r->made++ % PERIOD) / PERIOD));
    sound_queue_add(&r->queue, samples, FRAME);
}

static void play_frame(rig *r, double device_speed)
{
    for (r->owed += FRAME * device_speed; r->owed >= BUFFER; r->owed -= BUFFER) {
        int16_t out[BUFFER][2];
        sound_queue_play(&r->queue, out, BUFFER);
        for (int i = 0; i < BUFFER; i++) {
            r->steepest = MAX(r->steepest, abs(out[i][0] - r->last));
            r->silent += r->began && !out[i][0] && !r->last;
            r->began |= abs(out[i][0]) > LOUDNESS / 2;
            r->last = out[i][0];
        }
    }
}

static void a_device_that_is_half_a_percent_off_causes_no_gap_or_drift(void **state G_GNUC_UNUSED)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        g_autofree rig *r = g_new0(rig, 1);
        for (int frame = 0; frame < 60 * 60; frame++) {
            make_frame(r);
            play_frame(r, 1 + sign * 0.005);
        }
        assert_true(r->began);
        assert_int_equal(r->silent, 0);
        assert_in_range(r->steepest, 1, STEEPEST);
        assert_in_range(r->queue.added - r->queue.played, 48 * 30, 48 * 90);
    }
}

static void running_dry_or_over_does_not_click(void **state G_GNUC_UNUSED)
{
    g_autofree rig *r = g_new0(rig, 1);
    for (int frame = 0; frame < 600; frame++) {
        bool design_stalls = frame % 100 >= 80,
             device_stalls = frame % 100 >= 20 && frame % 100 < 50;
        if (!design_stalls)
            make_frame(r);
        if (!device_stalls)
            play_frame(r, 1);
    }
    assert_int_not_equal(r->silent, 0);
    assert_in_range(r->steepest, 1, STEEPEST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_that_is_half_a_percent_off_causes_no_gap_or_drift),
        cmocka_unit_test(running_dry_or_over_does_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
