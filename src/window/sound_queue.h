// The short queue between the design's sound and the host's audio device, whose clocks differ. The
// playing rate leans very slightly towards keeping the queue level, so nothing drifts. When the
// queue runs dry or over, the sound fades out and in again instead of clicking.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SOUND_QUEUE_SAMPLES = 1 << 14 };

// Zeroed, it is empty. Samples are left and right, at LAB_SOUND_HZ.
typedef struct {
    int16_t ring[SOUND_QUEUE_SAMPLES][2];
    uint64_t added, played;
    double fraction;      // of a sample, past `played`
    double average_level; // in samples
    bool playing;
    bool overflowed; // it takes nothing until it has faded out and been emptied
    int gain;
} sound_queue;

void sound_queue_add(sound_queue *q, int16_t (*samples)[2], size_t count);
void sound_queue_play(sound_queue *q, int16_t (*out)[2], size_t count);
