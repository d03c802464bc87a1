#include "board/ear.h"

#include <glib.h>
#include <limits.h>
#include <math.h>

enum {
    FAINTEST = 200, // from trough to peak
    LOWEST_HZ = 15, // a longer period is a pause between notes
};
static const double BIN_RATIO = 1.02;
static const double ENVELOPE_HZ = 10; // how fast the peak and the trough close in

void ear_init(ear *e, double sample_hz)
{
    *e = (ear){.sample_hz = sample_hz};
    ear_forget(e);
}

void ear_forget(ear *e)
{
    *e = (ear){.sample_hz = e->sample_hz,
               .lowest = INT_MAX,
               .highest = INT_MIN,
               .previous = e->previous,
               .peak = e->peak,
               .trough = e->trough,
               .is_high = e->is_high,
               .rise_time = -1};
}

static void note_rise(ear *e, double time)
{
    double period = time - e->rise_time;
    if (e->rise_time >= 0 && period >= 1) {
        unsigned bin = (unsigned)MIN(log(period) / log(BIN_RATIO), EAR_BINS - 1);
        if (period < e->sample_hz / LOWEST_HZ) {
            e->bin_samples[bin] += period;
            e->bin_periods[bin]++;
        }
    }
    e->rise_time = time;
}

void ear_hear(ear *e, int sample)
{
    e->lowest = MIN(e->lowest, sample);
    e->highest = MAX(e->highest, sample);
    double closing = (e->peak - e->trough) * (ENVELOPE_HZ / e->sample_hz);
    e->peak = MAX(e->peak - closing, sample);
    e->trough = MIN(e->trough + closing, sample);

    double range = e->peak - e->trough, upper = e->trough + 0.65 * range;
    if (range < FAINTEST || sample < e->trough + 0.35 * range) {
        e->is_high = false;
    } else if (!e->is_high && sample > upper && sample > e->previous) {
        double early = MIN((sample - upper) / (sample - e->previous), 1);
        note_rise(e, (double)e->samples + 1 - early);
        e->is_high = true;
    }
    e->previous = sample;
    e->samples++;
}

bool ear_heard_sound(const ear *e)
{
    return e->samples > 0 && e->highest - e->lowest >= FAINTEST;
}

double ear_pitch(const ear *e)
{
    double longest = 0, periods = 0;
    for (unsigned bin = 1; bin + 1 < EAR_BINS; bin++) {
        double samples = e->bin_samples[bin - 1] + e->bin_samples[bin] + e->bin_samples[bin + 1];
        if (samples > longest) {
            longest = samples;
            periods = e->bin_periods[bin - 1] + e->bin_periods[bin] + e->bin_periods[bin + 1];
        }
    }
    return longest > 0 ? e->sample_hz * periods / longest : 0;
}
