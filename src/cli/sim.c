// porch sim: a run with no window, into files.
#include "cli/cli.h"
#include "lab/batch.h"
#include "lab/draft.h"
#include "lab/movie.h"
#include "lab/wav.h"
#include "lab/waveform.h"

#include <stdio.h>
#include <unistd.h>

enum { TRIGGERED_CLOCKS = 10000, SAMPLES_AT_A_GO = 4096 };

typedef struct {
    char *frames, *script, *png, *video, *wav, *vcd;
    char *vcd_frames, *vcd_lines, *vcd_trigger, *vcd_clocks;
    GStrv vcd_signals;
    gboolean json, allow_software;
} sim_options;

static void clear_options(sim_options *o)
{
    char *texts[] = {o->frames, o->script,     o->png,       o->video,       o->wav,
                     o->vcd,    o->vcd_frames, o->vcd_lines, o->vcd_trigger, o->vcd_clocks};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(o->vcd_signals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sim_options, clear_options)

typedef struct {
    movie *movie;
    wav *wav;
    waveform *waveform;
} outputs;

static void clear_outputs(outputs *out)
{
    g_clear_pointer(&out->movie, movie_free);
    g_clear_pointer(&out->wav, wav_free);
    g_clear_pointer(&out->waveform, waveform_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(outputs, clear_outputs)

// N or FIRST-LAST.
static bool read_range(const char *option, const char *text, uint64_t least, waveform_range *range,
                       GError **error)
{
    if (!text)
        return true;
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    range->is_limited = true;
    if (ends[0] && g_ascii_string_to_unsigned(ends[0], 10, least, INT64_MAX, &range->first, NULL) &&
        g_ascii_string_to_unsigned(ends[1] ? ends[1] : ends[0], 10, range->first, INT64_MAX,
                                   &range->last, NULL))
        return true;
    return error_set(error, PORCH_ERROR_USAGE,
                     "%s takes N or FIRST-LAST, from %" G_GUINT64_FORMAT ", not \"%s\"", option,
                     least, text);
}

static bool read_window(const sim_options *o, waveform_window *window, GError **error)
{
    if (!o->vcd &&
        (o->vcd_signals || o->vcd_frames || o->vcd_lines || o->vcd_trigger || o->vcd_clocks))
        return error_set(error, PORCH_ERROR_USAGE, "the --vcd-... options need --vcd FILE");
    window->patterns = (const char *const *)o->vcd_signals;
    window->most_clocks = o->vcd_trigger ? TRIGGERED_CLOCKS : 0;
    return read_range("--vcd-frames", o->vcd_frames, 1, &window->frames, error) &&
           read_range("--vcd-lines", o->vcd_lines, 0, &window->lines, error) &&
           batch_read_count("--vcd-clocks", o->vcd_clocks, &window->most_clocks, error);
}

static bool open_outputs(lab *l, const sim_options *o, const waveform_window *window, outputs *out,
                         GError **error)
{
    if (o->wav && lab_sound_channels(l) == 0)
        return error_set(error, PORCH_ERROR_DESIGN,
                         "%s: no port is bound to a speaker, so --wav "
                         "has nothing to write",
                         lab_project(l)->name);
    return (!o->wav || (out->wav = wav_new(o->wav, lab_sound_channels(l), error))) &&
           (!o->video || (out->movie = movie_new(o->video, error))) &&
           (!o->vcd || (out->waveform = waveform_start(l, o->vcd, window, error)));
}

static bool feed_outputs(lab *l, void *data, GError **error)
{
    outputs *out = data;
    int16_t samples[SAMPLES_AT_A_GO][2];
    for (size_t count; (count = lab_take_sound(l, samples, SAMPLES_AT_A_GO)) > 0;) {
        const int16_t(*taken)[2] = (const void *)samples;
        if ((out->wav && !wav_add(out->wav, taken, count, error)) ||
            (out->movie && !movie_add_sound(out->movie, taken, count, error))) {
            clear_outputs(out);
            return false;
        }
    }
    if (!out->movie || movie_add_frame(out->movie, l, error))
        return true;
    clear_outputs(out);
    return false;
}

static bool write_png(const lab *l, const char *path, GError **error)
{
    g_auto(picture) frame = {0};
    if (!lab_picture(l, LAB_VIEW_FRAME, &frame))
        return error_set(error, PORCH_ERROR_DESIGN, "%s: no frame ended, so there is no picture",
                         path);
    return picture_write_png(&frame, path, error);
}

// Writes all that it can, and reports the first failure.
static bool finish_outputs(const lab *l, const sim_options *o, outputs *out, GError **error)
{
    bool good = !o->png || write_png(l, o->png, error);
    good &= !out->wav || wav_finish(out->wav, good ? error : NULL);
    good &= !out->movie || movie_finish(out->movie, good ? error : NULL);
    if (out->waveform && waveform_clocks(out->waveform) == 0)
        return error_set(good ? error : NULL, PORCH_ERROR_DESIGN, "%s: the run ended before %s",
                         o->vcd, o->vcd_trigger ? "the trigger held" : "the window began");
    good &= !out->waveform || waveform_finish(out->waveform, good ? error : NULL);
    return good;
}

static void report(const lab *l, bool json, bool good)
{
    g_autoptr(GArray) findings = lab_findings(l);
    if (json) {
        g_autofree char *text = batch_json(l, findings);
        puts(text);
        return;
    }
    batch_print_findings(l, findings, good);
    g_autofree char *summary = batch_summary(l);
    fprintf(stderr, "%s\n", summary);
}

static bool simulate(const project *p, const sim_options *o, GError **error)
{
    waveform_window window = {0};
    if (!read_window(o, &window, error))
        return false;
    g_auto(outputs) out = {0};
    batch_plan plan = {.frames = o->script                  ? 0
                                 : window.frames.is_limited ? window.frames.last
                                                            : BATCH_USUAL_FRAMES,
                       .show_progress = isatty(STDERR_FILENO),
                       .after_slice = feed_outputs,
                       .data = &out};
    g_autoptr(script) steps = NULL;
    if (!batch_read_count("--frames", o->frames, &plan.frames, error) ||
        (o->script && !(steps = script_read(o->script, error))) ||
        (o->png && !draft_can_write(o->png, error)))
        return false;

    lab_options options = {.sound = o->wav || o->video,
                           .allow_software = o->allow_software,
                           .trigger = o->vcd_trigger};
    g_autoptr(lab) l = lab_open(p, &options, error);
    g_autoptr(player) playing = l ? player_new(l, steps, NULL, error) : NULL;
    bool good = playing && open_outputs(l, o, &window, &out, error);
    if (good) {
        // What a failed run leaves is whole up to the failure, and shows what went wrong.
        good = batch_run(l, playing, &plan, error);
        report(l, o->json, good);
        good &= finish_outputs(l, o, &out, good ? error : NULL);
    }
    clear_outputs(&out); // before the lab goes
    return good;
}

static bool run_sim(cli_call *call, GError **error)
{
    g_auto(sim_options) o = {0};
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"frames", 0, 0, text, &o.frames, "Run N frames (default: the script, or else 60)", "N"},
        {"script", 0, 0, text, &o.script, "Play a script", "FILE"},
        {"png", 0, 0, text, &o.png, "Save the last frame", "FILE"},
        {"video", 0, 0, text, &o.video, "Save a .gif, or an .mp4 with sound", "FILE"},
        {"wav", 0, 0, text, &o.wav, "Save the sound", "FILE"},
        {"vcd", 0, 0, text, &o.vcd, "Save a waveform", "FILE"},
        {"vcd-signals", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o.vcd_signals,
         "Only these, with * and ?; may be repeated", "PATTERN"},
        {"vcd-frames", 0, 0, text, &o.vcd_frames, "Only these frames, from 1", "N[-M]"},
        {"vcd-lines", 0, 0, text, &o.vcd_lines, "Only these lines of a frame, from 0", "N[-M]"},
        {"vcd-trigger", 0, 0, text, &o.vcd_trigger, "Start when this first holds",
         "'NAME OP VALUE'"},
        {"vcd-clocks", 0, 0, text, &o.vcd_clocks, "Stop after N clocks (with a trigger: 10000)",
         "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &o.json, "Print the result as JSON", NULL},
        {"allow-software", 0, 0, G_OPTION_ARG_NONE, &o.allow_software,
         "Let the design's own software run on this computer", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(project) p = cli_open_project(call, entries, error);
    return p && simulate(p, &o, error);
}

CLI_COMMAND(run_sim, "sim", "DESIGN", "Run a design with no window, as fast as it goes", 30);
