// Playing the board's sound on the host's audio device.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct sound sound;

// With no audio device, the result takes samples and drops them.
sound *sound_new(void);
void sound_free(sound *s);

// Left and right, at LAB_SOUND_HZ.
void sound_add(sound *s, int16_t (*samples)[2], size_t count);
