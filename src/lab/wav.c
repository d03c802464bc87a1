#include "lab/wav.h"

#include "lab/draft.h"
#include "lab/lab.h"

#include <sndfile.h>

struct wav {
    draft *draft;
    SNDFILE *file;
    unsigned channels;
};

static bool fail(const wav *w, const char *why, GError **error)
{
    return error_set(error, PORCH_ERROR_DESIGN, "%s: %s", w->draft->destination, why);
}

wav *wav_new(const char *path, unsigned channels, GError **error)
{
    g_autoptr(wav) w = g_new0(wav, 1);
    w->channels = channels;
    w->draft = draft_new(path, error);
    if (!w->draft)
        return NULL;
    SF_INFO format = {.samplerate = LAB_SOUND_HZ,
                      .channels = (int)channels,
                      .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    w->file = sf_open(w->draft->path, SFM_WRITE, &format);
    if (!w->file) {
        fail(w, sf_strerror(NULL), error);
        return NULL;
    }
    return g_steal_pointer(&w);
}

bool wav_add(wav *w, const int16_t (*samples)[2], size_t count, GError **error)
{
    g_autofree int16_t *words = g_new(int16_t, count * w->channels + 1);
    for (size_t i = 0; i < count * w->channels; i++)
        words[i] = samples[i / w->channels][i % w->channels];
    return sf_writef_short(w->file, words, (sf_count_t)count) == (sf_count_t)count ||
           fail(w, sf_strerror(w->file), error);
}

bool wav_finish(wav *w, GError **error)
{
    int failure = sf_close(g_steal_pointer(&w->file));
    return failure ? fail(w, sf_error_number(failure), error) : draft_publish(w->draft, error);
}

void wav_free(wav *w)
{
    g_clear_pointer(&w->file, sf_close);
    g_clear_pointer(&w->draft, draft_free);
    g_free(w);
}
