// What the board sounds like, from whichever device makes its sound.
#include "lab/core.h"

#include <math.h>

enum { RING_SAMPLES = 2 * LAB_SOUND_HZ };
static const double STEADY_HZ = 10; // what is slower is removed, as by a coupling capacitor
static const double PITCH_TOLERANCE = 0.03;

bool device_claim_sound(lab *l, unsigned channels)
{
    if (l->sound.channels)
        return false;
    l->sound.channels = channels;
    return true;
}

bool device_sound_wanted(const lab *l)
{
    return l->sound.wanted;
}

void device_play(lab *l, const int16_t (*samples)[2], size_t count)
{
    lab_sound *s = &l->sound;
    if (l->replaying)
        return;
    for (size_t i = 0; s->listening && i < count; i++)
        ear_hear(&s->ear, (samples[i][0] + samples[i][1]) / 2);
    if (!l->options.sound)
        return;
    if (!s->ring)
        s->ring = g_malloc_n(RING_SAMPLES, sizeof *s->ring);
    for (size_t i = 0; i < count; i++, s->written++) {
        for (unsigned side = 0; side < 2; side++) {
            double level = samples[i][side] - s->steady[side];
            // Stopping short of zero keeps clear of subnormal numbers, which are slow.
            if (fabs(level) > 0.25)
                s->steady[side] += level * (2 * G_PI * STEADY_HZ / LAB_SOUND_HZ);
            s->ring[s->written % RING_SAMPLES][side] = (int16_t)CLAMP(level, INT16_MIN, INT16_MAX);
        }
    }
    if (s->written - s->taken > RING_SAMPLES)
        s->taken = s->written - RING_SAMPLES;
}

unsigned lab_sound_channels(const lab *l)
{
    return l->sound.channels;
}

size_t lab_take_sound(lab *l, int16_t (*samples)[2], size_t most)
{
    lab_sound *s = &l->sound;
    size_t count = 0;
    for (; count < most && s->taken < s->written; count++, s->taken++) {
        samples[count][0] = s->ring[s->taken % RING_SAMPLES][0];
        samples[count][1] = s->ring[s->taken % RING_SAMPLES][1];
    }
    return count;
}

// Nothing listens until a script says that it will.
static bool listen(lab *l, const device_call *call, GError **error)
{
    l->sound.wanted = l->sound.listening = true;
    return l->sound.channels || error_at(error, call->pos, "this design has no speaker");
}

static char *describe_sound(const ear *e)
{
    double pitch = ear_pitch(e);
    if (!ear_heard_sound(e))
        return g_strdup("silence");
    return pitch > 0 ? g_strdup_printf("a tone of %.0f Hz", pitch) : g_strdup("a click");
}

static bool expect_tone(void *device, const device_call *call, GError **error)
{
    lab *l = device;
    double expected = 0;
    if (!listen(l, call, error) ||
        !script_real(call->arguments[0], 20, 16000, call->pos, &expected, error))
        return false;
    if (call->rehearsal || fabs(ear_pitch(&l->sound.ear) / expected - 1) <= PITCH_TOLERANCE)
        return true;
    g_autofree char *heard = describe_sound(&l->sound.ear);
    return error_at(error, call->pos, "heard %s, expected a tone of %g Hz", heard, expected);
}

static bool expect_silence(void *device, const device_call *call, GError **error)
{
    lab *l = device;
    if (!listen(l, call, error))
        return false;
    if (call->rehearsal || !ear_heard_sound(&l->sound.ear))
        return true;
    g_autofree char *heard = describe_sound(&l->sound.ear);
    return error_at(error, call->pos, "heard %s, expected silence", heard);
}

const device_step sound_steps[2] = {
    {"expect tone", "HZ", 1, 1, expect_tone},
    {"expect silence", "", 0, 0, expect_silence},
};
