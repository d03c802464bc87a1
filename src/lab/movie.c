#include "lab/movie.h"

#include "base/tool.h"
#include "lab/draft.h"
#include "lab/wav.h"

#include <math.h>

static const double FASTEST_GIF_HZ = 40; // a GIF's delays are in 10 ms, and viewers want 20 or more

struct movie {
    draft *draft;
    bool is_gif;
    tool_process *encoder; // to a file in the scratch folder, which a second pass finishes
    wav *sound;
    picture frame, sized; // as the monitor has it, and at the size of the first
    uint64_t serial, frames, stride;
};

movie *movie_new(const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool is_gif = g_str_has_suffix(lower, ".gif");
    if (!is_gif && !g_str_has_suffix(lower, ".mp4")) {
        error_set(error, PORCH_ERROR_USAGE, "%s: a video is a .gif or an .mp4", path);
        return NULL;
    }
    g_autofree char *ffmpeg = tool_find("ffmpeg", error);
    draft *d = ffmpeg ? draft_new(path, error) : NULL;
    if (!d)
        return NULL;
    movie *m = g_new(movie, 1);
    *m = (movie){.draft = d, .is_gif = is_gif};
    return m;
}

// The arguments hold only porch's own words, so they can be split at spaces. Without -xerror,
// ffmpeg succeeds when the end of a file does not fit on the disk.
static GStrv ffmpeg_argv(const char *arguments)
{
    g_autofree char *line = g_strconcat("ffmpeg -v error -xerror -y ", arguments, NULL);
    return g_strsplit(line, " ", -1);
}

static bool run_ffmpeg(const movie *m, const char *arguments, GError **error)
{
    g_auto(GStrv) argv = ffmpeg_argv(arguments);
    return tool_run_checked(
        &(tool_call){.argv = (const char *const *)argv, .folder = m->draft->scratch->folder},
        error);
}

static bool start_encoder(movie *m, const lab *l, GError **error)
{
    double frame_hz = lab_clock_hz(l) / (double)MAX(lab_frame_clocks(l), 1);
    m->stride = m->is_gif ? (uint64_t)ceil(frame_hz / FASTEST_GIF_HZ) : 1;
    picture_resize(&m->sized, m->frame.width, m->frame.height);
    g_autofree char *arguments = g_strdup_printf(
        "-f rawvideo -pixel_format %s -video_size %ux%u -framerate %.0f/1000 -i - %s",
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", m->frame.width, m->frame.height,
        CLAMP(1000 * frame_hz / (double)m->stride, 100, 1e6),
        m->is_gif ? "-c:v qtrle -pix_fmt rgb24 first.mov"
                  : "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -colorspace smpte170m "
                    "-preset veryfast -crf 18 -threads 2 first.mp4");
    g_auto(GStrv) argv = ffmpeg_argv(arguments);
    m->encoder = tool_start(
        &(tool_call){.argv = (const char *const *)argv, .folder = m->draft->scratch->folder},
        error);
    return m->encoder != NULL;
}

static bool finish_encoder(movie *m, bool wrote_all, GError **error)
{
    g_auto(tool_result) result = {0};
    tool_finish(m->encoder, &result);
    g_clear_pointer(&m->encoder, tool_process_free);
    return (wrote_all && result.status == 0) ||
           error_set(error, PORCH_ERROR_TOOL, "%s: ffmpeg failed: %s", m->draft->destination,
                     g_strchomp(result.err));
}

// A design may change its mode, but a film cannot change its size.
static const picture *at_film_size(movie *m)
{
    const picture *from = &m->frame;
    picture *to = &m->sized;
    if (from->width == to->width && from->height == to->height)
        return from;
    for (size_t y = 0; y < to->height; y++) {
        const uint32_t *row = from->pixels + y * from->height / to->height * from->width;
        for (size_t x = 0; x < to->width; x++)
            to->pixels[y * to->width + x] = row[x * from->width / to->width];
    }
    return to;
}

bool movie_add_frame(movie *m, const lab *l, GError **error)
{
    if (lab_picture_serial(l) == m->serial)
        return true;
    m->serial = lab_picture_serial(l);
    if ((m->encoder && ++m->frames % m->stride != 0) || !lab_picture(l, LAB_VIEW_FRAME, &m->frame))
        return true;
    if (!m->encoder && !start_encoder(m, l, error))
        return false;
    const picture *p = at_film_size(m);
    return tool_write(m->encoder, p->pixels, sizeof *p->pixels * p->width * p->height) ||
           finish_encoder(m, false, error);
}

bool movie_add_sound(movie *m, const int16_t (*samples)[2], size_t count, GError **error)
{
    if (m->is_gif || count == 0)
        return true;
    if (!m->sound) {
        g_autofree char *path = scratch_path(m->draft->scratch, "sound.wav");
        m->sound = wav_new(path, 2, error);
    }
    return m->sound && wav_add(m->sound, samples, count, error);
}

static bool second_pass(movie *m, GError **error)
{
    if (m->is_gif)
        return run_ffmpeg(m, "-i first.mov -vf palettegen palette.png", error) &&
               run_ffmpeg(m,
                          "-i first.mov -i palette.png -lavfi "
                          "paletteuse=dither=none:diff_mode=rectangle draft.gif",
                          error);
    if (!m->sound)
        return run_ffmpeg(m, "-i first.mp4 -c copy -movflags +faststart draft.mp4", error);
    return wav_finish(m->sound, error) &&
           run_ffmpeg(m, "-i first.mp4 -i sound.wav -c:v copy -movflags +faststart draft.mp4",
                      error);
}

bool movie_finish(movie *m, GError **error)
{
    if (!m->encoder)
        return error_set(error, PORCH_ERROR_DESIGN, "%s: there was no frame to film",
                         m->draft->destination);
    return finish_encoder(m, true, error) && second_pass(m, error) &&
           draft_publish(m->draft, error);
}

void movie_free(movie *m)
{
    g_clear_pointer(&m->encoder, tool_process_free);
    g_clear_pointer(&m->sound, wav_free);
    draft_free(m->draft);
    picture_clear(&m->frame);
    picture_clear(&m->sized);
    g_free(m);
}
