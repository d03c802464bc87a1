#include "window/sound.h"

#include "lab/lab.h"

#include <SDL.h>

enum {
    DEVICE_SAMPLES = LAB_SOUND_HZ / 100,
    LEVEL_SAMPLES = LAB_SOUND_HZ * 60 / 1000, // rides out a few late frames
    FULL_SAMPLES = 4 * LEVEL_SAMPLES,
    FADE_SAMPLES = LAB_SOUND_HZ * 4 / 1000,
    RING_SAMPLES = 1 << 14,
};
static const double MOST_LEAN = 0.02;
static const double LEVEL_SMOOTHING = 0.01; // for each buffer: about a second

// SDL's audio thread shares all but `device`, under the device's lock.
struct sound {
    SDL_AudioDeviceID device;
    int16_t ring[RING_SAMPLES][2];
    uint64_t added, played;
    double fraction;      // of a sample, past `played`
    double average_level; // in samples
    bool playing;
    int gain; // from 0 to FADE_SAMPLES
};

static void play_sample(sound *s, double step, int16_t out[2])
{
    uint64_t level = s->added - s->played;
    if (!s->gain && level >= LEVEL_SAMPLES) { // while silent, a backlog can be dropped unheard
        s->played = s->added - LEVEL_SAMPLES;
        s->average_level = LEVEL_SAMPLES;
        s->playing = true;
    } else if (level < 2 * (uint64_t)FADE_SAMPLES || level > FULL_SAMPLES) {
        s->playing = false;
    }
    s->gain = CLAMP(s->gain + (s->playing ? 1 : -1), 0, FADE_SAMPLES);

    const int16_t *now = s->ring[s->played % RING_SAMPLES];
    const int16_t *next = s->ring[(s->played + 1) % RING_SAMPLES];
    for (int side = 0; side < 2; side++) {
        double value = now[side] + (next[side] - now[side]) * s->fraction;
        out[side] = (int16_t)(value * s->gain / FADE_SAMPLES);
    }
    s->fraction += s->gain ? step : 0;
    unsigned whole = (unsigned)s->fraction;
    s->played += whole;
    s->fraction -= whole;
}

static void fill_buffer(void *data, Uint8 *buffer, int bytes)
{
    sound *s = data;
    s->average_level += ((double)(s->added - s->played) - s->average_level) * LEVEL_SMOOTHING;
    double excess = s->average_level / LEVEL_SAMPLES - 1;
    double step = 1 + MOST_LEAN * CLAMP(excess, -1, 1);
    int16_t(*out)[2] = (void *)buffer;
    for (size_t i = 0; i < (size_t)bytes / sizeof *out; i++)
        play_sample(s, step, out[i]);
}

sound *sound_new(void)
{
    sound *s = g_new0(sound, 1);
    SDL_AudioSpec format = {.freq = LAB_SOUND_HZ,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = DEVICE_SAMPLES,
                            .callback = fill_buffer,
                            .userdata = s};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        s->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (s->device)
        SDL_PauseAudioDevice(s->device, 0);
    else
        g_printerr("porch: playing without sound: %s\n", SDL_GetError());
    return s;
}

void sound_free(sound *s)
{
    if (s->device)
        SDL_CloseAudioDevice(s->device);
    g_free(s);
}

void sound_add(sound *s, int16_t (*samples)[2], size_t count)
{
    if (!s->device)
        return;
    SDL_LockAudioDevice(s->device);
    for (size_t i = 0; i < count && s->added - s->played < RING_SAMPLES; i++)
        memcpy(s->ring[s->added++ % RING_SAMPLES], samples[i], sizeof *samples);
    SDL_UnlockAudioDevice(s->device);
}
