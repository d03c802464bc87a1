// Playing the board's sound on the host, whose audio clock is not the one that paces the design.
// A short queue lies between them, and the playing rate leans very slightly towards keeping it
// level. When it runs dry the sound fades out and in again instead of clicking.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct sound sound;

// With no audio device, the result takes samples and drops them.
sound *sound_new(void);
void sound_free(sound *s);

// Left and right, at LAB_SOUND_HZ.
void sound_add(sound *s, int16_t (*samples)[2], size_t count);
