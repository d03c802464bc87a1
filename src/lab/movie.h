// A film of a lab's picture, as a GIF or, with sound, an MP4. ffmpeg encodes it as it comes, so
// memory does not grow with its length.
#pragma once

#include "lab/lab.h"

typedef struct movie movie;

// The extension picks the format. Fails if it is neither, or if ffmpeg is missing.
movie *movie_new(const char *path, GError **error);

// Call after each lab_run: adds the lab's last frame if that is a new one.
bool movie_add_frame(movie *m, const lab *l, GError **error);

// What lab_take_sound gave.
bool movie_add_sound(movie *m, const int16_t (*samples)[2], size_t count, GError **error);

// The file appears only now. It needs no lab, so it may be called on another thread.
bool movie_finish(movie *m, GError **error);

void movie_free(movie *m);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie, movie_free)
