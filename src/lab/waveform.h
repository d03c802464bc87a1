// Waveforms as VCD files, with the design's hierarchy and names. Only the clocks inside the window
// are looked at; the rest run at full speed.
#pragma once

#include "lab/lab.h"

// Saves clocks of the past, as far as the lab's history reaches, and leaves the lab as it was.
// `patterns` are dotted names with * and ?; NULL means every signal.
bool waveform_save(lab *l, const char *path, const char *const *patterns, uint64_t first_clock,
                   uint64_t clocks, GError **error);
