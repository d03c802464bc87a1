// Writing a lab's sound to a 16-bit WAV file, as it comes.
#pragma once

#include "base/error.h"

typedef struct wav wav;

// With one channel, only the left side is kept.
wav *wav_new(const char *path, unsigned channels, GError **error);
bool wav_add(wav *w, const int16_t (*samples)[2], size_t count, GError **error);

// The file appears only now.
bool wav_finish(wav *w, GError **error);

void wav_free(wav *w);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wav, wav_free)
