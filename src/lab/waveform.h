// Waveforms as VCD files, with the design's hierarchy and names. Only the clocks inside the window
// are looked at; the rest run at full speed.
#pragma once

#include "lab/lab.h"

// From `first` to `last`, both included. Zeroed, it holds everything.
typedef struct {
    bool is_limited;
    uint64_t first, last;
} waveform_range;

// A clock is written if it lies within all of the limits, and the lab's trigger has held.
typedef struct {
    const char *const *patterns; // dotted names with * and ?; NULL for every signal
    waveform_range frames;       // frame 1 ends at the first vsync
    waveform_range lines;        // of each frame; 0 is the top of the picture
    uint64_t most_clocks;        // it ends after so many; 0 for no limit
} waveform_window;

typedef struct waveform waveform;

// Writes from now on, as the lab runs. The lab must outlive it.
waveform *waveform_start(lab *l, const char *path, const waveform_window *window, GError **error);

// The clocks written so far.
uint64_t waveform_clocks(const waveform *w);

// The file appears only now.
bool waveform_finish(waveform *w, GError **error);

void waveform_free(waveform *w);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(waveform, waveform_free)

// Saves clocks of the past, as far as the lab's history reaches, and leaves the lab as it was.
bool waveform_save(lab *l, const char *path, const char *const *patterns, uint64_t first_clock,
                   uint64_t clocks, GError **error);
