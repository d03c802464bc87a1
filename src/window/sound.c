#include "window/sound.h"

#include "lab/lab.h"
#include "window/sound_queue.h"

#include <SDL.h>

enum { DEVICE_SAMPLES = LAB_SOUND_HZ / 100 };

struct sound {
    SDL_AudioDeviceID device;
    sound_queue queue; // shared with SDL's audio thread, under the device's lock
};

static void fill_buffer(void *data, Uint8 *buffer, int bytes)
{
    sound *s = data;
    int16_t(*out)[2] = (void *)buffer;
    sound_queue_play(&s->queue, out, (size_t)bytes / sizeof *out);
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
    sound_queue_add(&s->queue, samples, count);
    SDL_UnlockAudioDevice(s->device);
}
