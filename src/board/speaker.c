#include "board/speaker.h"

#include <math.h>

enum {
    SLOT_HZ = SPEAKER_HZ * SPEAKER_OVERSAMPLING,
    LOUDEST = 16000, // leaves room for overshoot, and for the removal of the steady level
    TAP_BITS = 15,
};
static const double CUTOFF_HZ = 16000;

// A sinc under a Blackman window.
static void design_filter(int16_t taps[SPEAKER_TAPS])
{
    double ideal[SPEAKER_TAPS], sum = 0;
    for (int i = 0; i < SPEAKER_TAPS; i++) {
        double t = i - (SPEAKER_TAPS - 1) / 2.0, turn = 2 * G_PI * t / SPEAKER_TAPS;
        ideal[i] = sin(2 * G_PI * CUTOFF_HZ / SLOT_HZ * t) / t *
                   (0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn));
        sum += ideal[i];
    }
    for (int i = 0; i < SPEAKER_TAPS; i++)
        taps[i] = (int16_t)lround(ideal[i] / sum * (1 << TAP_BITS));
}

void speaker_init(speaker *s, double clock_hz, unsigned width)
{
    *s = (speaker){.slot_ticks = (uint64_t)MAX(llround(clock_hz), 1),
                   .full_scale = (UINT64_C(1) << MIN(width, 16)) - 1};
    design_filter(s->taps);
}

static void add_slot(speaker *s, int16_t level, GArray *samples)
{
    s->slots[s->next_slot] = s->slots[s->next_slot + SPEAKER_TAPS] = level;
    s->next_slot = s->next_slot + 1 == SPEAKER_TAPS ? 0 : s->next_slot + 1;
    if (s->next_slot % SPEAKER_OVERSAMPLING)
        return;
    const int16_t *recent = s->slots + s->next_slot;
    int32_t sum = 0;
    for (int i = 0; i < SPEAKER_TAPS; i++)
        sum += recent[i] * s->taps[i];
    int16_t sample[2] = {(int16_t)(sum >> TAP_BITS), (int16_t)(sum >> TAP_BITS)};
    g_array_append_vals(samples, sample, 1);
}

static void hold(speaker *s, uint64_t value, uint32_t clocks, GArray *samples)
{
    uint64_t level = MIN(value, s->full_scale) * LOUDEST / s->full_scale;
    uint64_t ticks = (uint64_t)clocks * SLOT_HZ;
    if (s->ticks + ticks >= s->slot_ticks) {
        uint64_t rest = s->slot_ticks - s->ticks;
        add_slot(s, (int16_t)((s->area + level * rest) / s->slot_ticks), samples);
        for (ticks -= rest; ticks >= s->slot_ticks; ticks -= s->slot_ticks)
            add_slot(s, (int16_t)level, samples);
        s->area = s->ticks = 0;
    }
    s->area += level * ticks;
    s->ticks += ticks;
}

void speaker_tick(speaker *s, const pin_channel *pin, uint32_t clocks, GArray *samples)
{
    uint64_t value = pin->before;
    uint32_t from = 0;
    for (const pin_change *c = pin->changes; c < pin->changes + pin->change_count; c++) {
        hold(s, value, c->clock - from, samples);
        value = c->value;
        from = c->clock;
    }
    hold(s, value, clocks - from, samples);
}
