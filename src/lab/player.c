#include "lab/player.h"

#include "lab/core.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double LONGEST_WAIT = 1e15; // of any unit; clocks stay exact in a double below it
static const double USUAL_FRAME_HZ = 60;

typedef struct {
    uint64_t count;
    bool in_frames; // or else in the netlist's clocks
} duration;

struct player {
    lab *lab;
    const script *script;
    player_options options;
    unsigned next; // the step to take when the wait is over
    unsigned updated;

    bool waiting;
    duration wait;
    uint64_t start_clock, start_frames;
    double waited_clocks, total_clocks; // estimates, for progress
};

static const script_step *step_at(const player *p, unsigned index)
{
    return &g_array_index(p->script->steps, script_step, index);
}

static double estimate_clocks(const player *p, duration d)
{
    return (double)d.count * (d.in_frames ? lab_clock_hz(p->lab) / USUAL_FRAME_HZ : 1);
}

static bool is_unit(const char *word, const char *singular)
{
    size_t length = strlen(singular);
    return g_ascii_strncasecmp(word, singular, length) == 0 &&
           (!word[length] || g_ascii_strcasecmp(word + length, "s") == 0);
}

static bool read_duration(const lab *l, const device_call *call, duration *d, GError **error)
{
    const char *number = call->arguments[0], *unit = call->arguments[1];
    double count = 0, per_second = 0;
    if (g_ascii_strcasecmp(unit, "ms") == 0 || g_ascii_strcasecmp(unit, "us") == 0)
        per_second = g_ascii_tolower(*unit) == 'm' ? 1e3 : 1e6;
    bool in_cycles = is_unit(unit, "clock");
    d->in_frames = is_unit(unit, "frame");
    if (per_second == 0 && !in_cycles && !d->in_frames && !is_unit(unit, "tick"))
        return error_at(error, call->pos, "\"%s\" is not one of frames, clocks, ms, us and ticks",
                        unit);
    if (per_second > 0) {
        if (!script_real(number, 0, floor(LONGEST_WAIT / l->clock_hz) * per_second, call->pos,
                         &count, error))
            return false;
        d->count = (uint64_t)llround(count * l->clock_hz / per_second);
        return true;
    }
    if (!script_number(number, 64, call->pos, &d->count, error))
        return false;
    if ((double)d->count > LONGEST_WAIT)
        return error_at(error, call->pos, "%s is not from 0 to %g", number, LONGEST_WAIT);
    if (in_cycles)
        d->count =
            (uint64_t)ceil((double)d->count * l->design->clock_multiply / l->design->clock_divide);
    return true;
}

static bool start_wait(void *device, const device_call *call, GError **error)
{
    player *p = device;
    if (!read_duration(p->lab, call, &p->wait, error))
        return false;
    if (call->rehearsal) {
        p->total_clocks += estimate_clocks(p, p->wait);
        return true;
    }
    p->waiting = true;
    p->start_clock = lab_clock(p->lab);
    p->start_frames = lab_frames(p->lab);
    ear_forget(&p->lab->sound.ear);
    return true;
}

static bool save_failure(const player *p, const picture *pictures[3], GError **error)
{
    const char *const kinds[] = {"expected", "actual", "difference"};
    for (unsigned i = 0; i < 3; i++) {
        g_autofree char *path = g_strdup_printf("%s.%s.png", p->options.failure_prefix, kinds[i]);
        if (!picture_write_png(pictures[i], path, error))
            return false;
    }
    return true;
}

static char *describe_difference(const picture *expected, const picture *actual, size_t count)
{
    if (expected->width != actual->width || expected->height != actual->height)
        return g_strdup_printf("it is %ux%u, expected %ux%u", actual->width, actual->height,
                               expected->width, expected->height);
    size_t i = 0;
    while (expected->pixels[i] == actual->pixels[i])
        i++;
    return g_strdup_printf("%zu pixel%s, the first at %zu, %zu, which is %06X, expected %06X",
                           count, count == 1 ? "" : "s", i % actual->width, i / actual->width,
                           actual->pixels[i], expected->pixels[i]);
}

static bool compare_frame(player *p, const device_call *call, const char *path, GError **error)
{
    g_auto(picture) expected = {0};
    g_auto(picture) actual = {0};
    g_auto(picture) difference = {0};
    g_autoptr(GError) unreadable = NULL;
    if (!lab_picture(p->lab, LAB_VIEW_FRAME, &actual))
        return error_at(error, call->pos, "no frame has ended yet: wait 1 frames first");
    picture_read_png(&expected, path, &unreadable);
    size_t count = picture_compare(&expected, &actual, &difference);
    if (count == 0)
        return true;
    if (p->options.update_frames) {
        p->updated++;
        return picture_write_png(&actual, path, error);
    }
    if (unreadable)
        return error_at(error, call->pos, "%s; porch test --update writes it", unreadable->message);

    const char *prefix = p->options.failure_prefix;
    if (prefix && !save_failure(p, (const picture *[]){&expected, &actual, &difference}, error))
        return false;
    g_autofree char *how = describe_difference(&expected, &actual, count);
    return error_at(error, call->pos, "the frame differs from %s: %s%s%s%s", call->arguments[0],
                    how, prefix ? "\n    see " : "", prefix ? prefix : "",
                    prefix ? ".{expected,actual,difference}.png" : "");
}

// Whether a file, wherever links lead, is or would be in this folder or below it.
static bool lies_in(const char *folder, const char *path)
{
    g_autofree char *place = g_canonicalize_filename(path, NULL);
    g_autofree char *real = NULL;
    while (!(real = realpath(place, NULL))) {
        if (g_file_test(place, G_FILE_TEST_IS_SYMLINK))
            return false;
        g_autofree char *below = place;
        place = g_path_get_dirname(below);
    }
    g_autofree char *root = realpath(folder, NULL);
    return root && g_str_has_prefix(real, root) && strchr("/", real[strlen(root)]);
}

static bool expect_frame(void *device, const device_call *call, GError **error)
{
    player *p = device;
    g_autofree char *folder = g_path_get_dirname(call->pos.file ? call->pos.file : ".");
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_strdelimit(g_strdup(call->arguments[0]), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(name, absolute);
    if (!lab_has_video(p->lab))
        return error_at(error, call->pos, "this design has no monitor");
    // A script may come from anyone, so it does not get to choose where porch writes.
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (p->options.update_frames &&
        (!g_str_has_suffix(lower, ".png") ||
         !(lies_in(absolute, path) || lies_in(p->lab->project->folder, path))))
        return error_at(error, call->pos,
                        "--update writes only .png files in the script's or the design's folder");
    return call->rehearsal || compare_frame(p, call, path, error);
}

static const device_step own_steps[] = {
    {"wait", "N frames|clocks|ms", 2, 2, start_wait},
    {"expect frame", "FILE.png", 1, 1, expect_frame},
};

static bool take_step(player *p, const script_step *step, bool rehearsal, GError **error)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(own_steps); i++) {
        device_call call = {.lab = p->lab, .rehearsal = rehearsal};
        if (steps_match(&own_steps[i], step, &call, error))
            return call.arguments && own_steps[i].run(p, &call, error);
    }
    return steps_run(p->lab, step, rehearsal, error);
}

player *player_new(lab *l, const script *s, const player_options *options, GError **error)
{
    g_autoptr(player) p = g_new0(player, 1);
    *p = (player){.lab = l, .script = s, .options = options ? *options : (player_options){0}};
    for (unsigned i = 0; s && i < s->steps->len; i++) {
        if (!take_step(p, step_at(p, i), true, error))
            return NULL;
    }
    return g_steal_pointer(&p);
}

void player_free(player *p)
{
    g_free(p);
}

bool player_done(const player *p)
{
    return !p->script || (!p->waiting && p->next == p->script->steps->len);
}

// In the wait's own unit. It is 0 again if the lab is rewound to before the wait.
static uint64_t waited(const player *p)
{
    uint64_t now = p->wait.in_frames ? lab_frames(p->lab) : lab_clock(p->lab);
    uint64_t start = p->wait.in_frames ? p->start_frames : p->start_clock;
    return now > start ? now - start : 0;
}

static bool take_due_steps(player *p, GError **error)
{
    while (!player_done(p)) {
        if (p->waiting && waited(p) < p->wait.count)
            break;
        if (p->waiting) {
            p->waiting = false;
            p->waited_clocks += estimate_clocks(p, p->wait);
        } else if (!take_step(p, step_at(p, p->next++), false, error)) {
            return false;
        }
    }
    return true;
}

bool player_run(player *p, uint64_t clocks, GError **error)
{
    bool was_done = player_done(p);
    if (!take_due_steps(p, error))
        return false;
    if (p->waiting && clocks > 0) {
        uint64_t most = p->wait.in_frames ? lab_frame_patience(p->lab, p->start_clock,
                                                               step_at(p, p->next - 1)->pos, error)
                                          : p->wait.count - waited(p);
        return most > 0 && lab_run(p->lab, MIN(clocks, most), error) && take_due_steps(p, error);
    }
    return !was_done || lab_run(p->lab, clocks, error);
}

bool player_finish(player *p, GError **error)
{
    while (!player_done(p)) {
        if (!player_run(p, UINT64_MAX, error))
            return false;
    }
    return true;
}

double player_progress(const player *p)
{
    duration so_far = {p->waiting ? waited(p) : 0, p->wait.in_frames};
    return p->total_clocks > 0 ? (p->waited_clocks + estimate_clocks(p, so_far)) / p->total_clocks
                               : 1;
}

unsigned player_updated(const player *p)
{
    return p->updated;
}
