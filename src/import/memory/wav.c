// A word a sample: the channels' mean, with full scale at the word's full scale.
#include "import/memory/loader.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

enum {
    MAX_SAMPLE_BITS = 32,
    MAX_FRAMES = 8 * MEMORY_MAX_LIMBS,
    BLOCK_FRAMES = 1024,
    LOG_BYTES = 4096,
    SINC_LOBES = 16,
};

typedef struct {
    double *samples; // from -1 up to 1
    int64_t count;
    int rate_hz;
} sound;

static unsigned sample_bits(int format)
{
    switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
        return 8;
    case SF_FORMAT_PCM_24:
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE:
        return 24;
    case SF_FORMAT_PCM_32:
        return 32;
    default:
        return 16;
    }
}

// libsndfile reads what there is of a cut file, and only its log tells: "data : 8 (should be 4)".
// A program that writes to a pipe leaves a huge size on purpose.
static bool is_cut_short(SNDFILE *file)
{
    char log[LOG_BYTES] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    const char *line = strstr(log, "\ndata : ");
    char *end = NULL;
    uint64_t promised = line ? g_ascii_strtoull(line + strlen("\ndata : "), &end, 10) : 0;
    return line && promised < INT32_MAX / 2 && g_str_has_prefix(end, " (should be");
}

static void mix_down(SNDFILE *file, int channels, sound *s)
{
    g_autofree double *block = g_new(double, (size_t)BLOCK_FRAMES *(size_t)channels);
    for (int64_t done = 0, got = 1; done < s->count && got > 0; done += got) {
        got = sf_readf_double(file, block, MIN(BLOCK_FRAMES, s->count - done));
        for (int64_t i = 0; i < got * channels; i++)
            s->samples[done + i / channels] += isfinite(block[i]) ? block[i] : 0;
        for (int64_t i = 0; i < got; i++)
            s->samples[done + i] /= channels;
    }
}

// A windowed sinc, which also removes what is too high for the new rate.
static double resample(const sound *s, int64_t index, double rate_hz)
{
    double centre = (double)index * s->rate_hz / rate_hz;
    double cutoff = MIN(rate_hz / s->rate_hz, 1), reach = SINC_LOBES / cutoff;
    double sum = 0, weights = 0;
    int64_t last = MIN((int64_t)(centre + reach), s->count - 1);
    for (int64_t i = (int64_t)MAX(ceil(centre - reach), 0); i <= last; i++) {
        double x = G_PI * ((double)i - centre) * cutoff;
        double weight = (x == 0 ? 1 : sin(x) / x) * (1 + cos(x / SINC_LOBES));
        sum += weight * s->samples[i];
        weights += weight;
    }
    return sum / weights;
}

static bool put_samples(memory_loader *l, const sound *s, uint64_t count, unsigned rate_hz)
{
    unsigned width = l->shape.width;
    double half = ldexp(1, (int)width - 1);
    for (uint32_t i = 0; i < l->shape.depth; i++) {
        // Past the sound's end comes silence, which in an unsigned word is not zero.
        double sample = i >= count                        ? 0
                        : rate_hz == (unsigned)s->rate_hz ? s->samples[i]
                                                          : resample(s, i, rate_hz);
        // The top bits, as a shift would keep them; the nudge absorbs rounding in the filter.
        double level = CLAMP(floor(sample * half + 1e-6), -half, half - 1);
        uint64_t word = (uint64_t)(int64_t)(l->shape.is_signed ? level : level + half);
        if (!memory_put_word(l, i, word & ((UINT64_C(1) << width) - 1)))
            return false;
    }
    return true;
}

static bool load(memory_loader *l, SNDFILE *file, const SF_INFO *info)
{
    unsigned rate_hz =
        l->shape.sample_rate_hz ? l->shape.sample_rate_hz : (unsigned)info->samplerate;
    if (is_cut_short(file))
        return memory_fail(l, "the file is cut short: it has fewer samples than its header says");
    if (l->shape.width > MAX_SAMPLE_BITS)
        return memory_fail(l, "a sample has at most %d bits; use a narrower word", MAX_SAMPLE_BITS);
    if (info->frames > MAX_FRAMES)
        return memory_fail(l, "a sound has at most %d samples", MAX_FRAMES);
    uint64_t count = ((uint64_t)info->frames * rate_hz + (unsigned)info->samplerate - 1) /
                     (unsigned)info->samplerate;
    if (!memory_declare(l, sample_bits(info->format), count))
        return false;
    if (!l->image || count == 0)
        return true;

    g_autofree double *samples = g_new0(double, (size_t)info->frames);
    sound s = {samples, info->frames, info->samplerate};
    mix_down(file, info->channels, &s);
    return put_samples(l, &s, count, rate_hz);
}

bool memory_load_wav(memory_loader *l)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(l->pos.file, SFM_READ, &info);
    if (!file)
        return memory_fail(l, "this cannot be read as a WAV file (%s)", sf_strerror(NULL));
    bool ok = load(l, file, &info);
    sf_close(file);
    return ok;
}
