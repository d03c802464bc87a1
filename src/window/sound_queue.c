#include "window/sound_queue.h"

#include "lab/lab.h"

#include <string.h>

enum {
    LEVEL_SAMPLES = LAB_SOUND_HZ * 60 / 1000, // rides out a few late frames
    FADE_SAMPLES = LAB_SOUND_HZ * 4 / 1000,   // also the full gain
    DRY_SAMPLES = 2 * FADE_SAMPLES,
    SMOOTHING_SAMPLES = LAB_SOUND_HZ,
};
static const double MOST_LEAN = 0.02;

void sound_queue_add(sound_queue *q, int16_t (*samples)[2], size_t count)
{
    q->overflowed |= q->added - q->played + count > SOUND_QUEUE_SAMPLES;
    for (size_t i = 0; i < count && !q->overflowed; i++)
        memcpy(q->ring[q->added++ % SOUND_QUEUE_SAMPLES], samples[i], sizeof *samples);
}

static void play_sample(sound_queue *q, int16_t out[2])
{
    if (!q->gain && q->overflowed) {
        q->played = q->added;
        q->overflowed = false;
    }
    uint64_t level = q->added - q->played;
    if (!q->gain && level >= LEVEL_SAMPLES) { // while silent, a backlog can be dropped unheard
        q->played = q->added - LEVEL_SAMPLES;
        q->average_level = LEVEL_SAMPLES;
        q->playing = true;
    } else if (level < DRY_SAMPLES || q->overflowed) {
        q->playing = false;
    }
    q->gain = CLAMP(q->gain + (q->playing ? 1 : -1), 0, FADE_SAMPLES);

    const int16_t *now = q->ring[q->played % SOUND_QUEUE_SAMPLES];
    const int16_t *next = q->ring[(q->played + 1) % SOUND_QUEUE_SAMPLES];
    for (int side = 0; side < 2; side++) {
        double value = now[side] + (next[side] - now[side]) * q->fraction;
        out[side] = (int16_t)(value * q->gain / FADE_SAMPLES);
    }
    if (!q->gain)
        return;

    q->average_level += ((double)(q->added - q->played) - q->average_level) / SMOOTHING_SAMPLES;
    q->fraction += 1 + MOST_LEAN * MIN(q->average_level / LEVEL_SAMPLES - 1, 1);
    unsigned whole = (unsigned)q->fraction;
    q->played += whole;
    q->fraction -= whole;
}

void sound_queue_play(sound_queue *q, int16_t (*out)[2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        play_sample(q, out[i]);
}
