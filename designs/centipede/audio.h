// Sound: a ROM and a voice for each effect, mixed into a FIFO that the codec drains at 48 kHz.
//
//   start --> voices --> sum, clipped --> FIFO --> serialiser --> WM8731
//
// The ROMs hold 12,000 samples a second, so each goes into the FIFO four times.
#pragma once

#include "bus.h"
#include <porch/codec.h>
#include <porch/fifo.h>
#include <porch/rom.h>

enum { SHORT_SOUND = 2048, MEDIUM_SOUND = 4096, LONG_SOUND = 12288, REPEATS = 4 };

// Each begins with a silent sample, on which its voice rests.
PORCH_ROM(int16_t, shot_sound, SHORT_SOUND, "sounds/shot.wav");
PORCH_ROM(int16_t, pop_sound, SHORT_SOUND, "sounds/pop.wav");
PORCH_ROM(int16_t, kill_sound, MEDIUM_SOUND, "sounds/kill.wav");
PORCH_ROM(int16_t, death_sound, LONG_SOUND, "sounds/death.wav");
PORCH_ROM(int16_t, step_sound, SHORT_SOUND, "sounds/step.wav");
PORCH_ROM(int16_t, spider_sound, MEDIUM_SOUND, "sounds/spider.wav");
PORCH_ROM(int16_t, flea_sound, LONG_SOUND, "sounds/flea.wav");
PORCH_ROM(int16_t, fanfare_sound, LONG_SOUND, "sounds/fanfare.wav");

typedef struct {
    unsigned place : 14;
    int16_t level;
} voice;

static inline void voice_step(voice *r, bool starts, const int16_t *samples, unsigned length)
{
    r->level = samples[r->place];
    if (starts)
        r->place = 1;
    else if (r->place)
        r->place = r->place == length - 1 ? 0 : r->place + 1;
}

#define VOICE_STEP(r, number, rom)                                                                 \
    voice_step(&(r)->voices[number], (r)->wanted >> (number)&1, rom, sizeof(rom) / sizeof *(rom))

typedef struct {
    voice voices[SOUNDS];
    uint8_t wanted; // sounds that start with the next sample
    unsigned repeat : 2;
    fifo queue;
    codec_serialiser serialiser;
} audio;

static inline int16_t audio_mix(const audio *r)
{
    int sum = 0;
    for (int i = 0; i < SOUNDS; i++)
        sum += r->voices[i].level;
    return (int16_t)(sum > INT16_MAX ? INT16_MAX : sum < INT16_MIN ? INT16_MIN : sum);
}

static inline void audio_step_voices(audio *r)
{
    VOICE_STEP(r, SOUND_SHOT, shot_sound);
    VOICE_STEP(r, SOUND_POP, pop_sound);
    VOICE_STEP(r, SOUND_KILL, kill_sound);
    VOICE_STEP(r, SOUND_DEATH, death_sound);
    VOICE_STEP(r, SOUND_STEP, step_sound);
    VOICE_STEP(r, SOUND_SPIDER, spider_sound);
    VOICE_STEP(r, SOUND_FLEA, flea_sound);
    VOICE_STEP(r, SOUND_FANFARE, fanfare_sound);
    r->wanted = 0;
}

static inline bool audio_tick(audio *r, codec_clocks clocks, bus_write bus)
{
    bool has_room = !fifo_is_full(&r->queue);
    uint16_t oldest =
        fifo_tick(&r->queue, has_room, (uint16_t)audio_mix(r), codec_takes_sample(&r->serialiser));
    if (has_room) {
        if (r->repeat == REPEATS - 1)
            audio_step_voices(r);
        r->repeat++;
    }
    if (bus_writes(bus, REG_SOUND))
        r->wanted |= bus.data;
    return codec_serialiser_tick(&r->serialiser, clocks, oldest);
}
