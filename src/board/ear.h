// Listens to samples, and tells silence from sound and which pitch was held longest.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { EAR_BINS = 512 };

typedef struct {
    double sample_hz;
    int lowest, highest; // the samples since ear_forget
    uint64_t samples;

    // Periods are timed between the steep rises of the sound.
    int previous;
    double peak, trough;
    bool is_high;
    double rise_time; // in samples; negative before the first

    // The periods heard, by pitch, in steps of 2 %.
    double bin_samples[EAR_BINS];
    uint32_t bin_periods[EAR_BINS];
} ear;

void ear_init(ear *e, double sample_hz);
void ear_hear(ear *e, int sample);

// Starts a new stretch of time.
void ear_forget(ear *e);

bool ear_heard_sound(const ear *e);

// In Hz, or 0 if there was not one whole period.
double ear_pitch(const ear *e);
