// Finds game state that changes while the beam is in the picture.
//
// The registers behind the colour are sampled a few times a frame. Game state changes seldom, and
// keeps its new value into the next frame, which a register that follows the beam does not. A
// suspect is then tried: if the frame comes out differently when it starts with the new value, the
// picture reads it.
#include "lab/core.h"
#include "lab/trial.h"

#include <string.h>

enum {
    INTERVALS = 12,      // between the samples of a frame
    BUSY_INTERVALS = 10, // a register that changes in so many is a counter or noise
    TORN_FRAMES = 2,     // once may be an event, such as the end of a game
    MOST_TRIALS = 3,     // of one register
    FRAMES_A_TRIAL = 20, // which bounds the cost
    MOST_TRIED_ALONE = 4,
};

typedef struct {
    trial_register reg;
    uint64_t first, last; // this frame's samples
    unsigned changes, first_change;
    unsigned torn_frames, trials;
    bool is_busy;
} suspect;

typedef struct tearing {
    GArray *suspects;
    net_state *start; // at this frame's first sample, if `has_start`
    bool wants_start, has_start;
    uint64_t first_clock, line_clocks, lines; // the samples span so many lines
    unsigned taken;                           // past INTERVALS when there are no more to take
    bool is_whole;                            // all of the last frame's samples were taken
    uint64_t next_trial_frame;

    const suspect *culprit;
} tearing;

#define SUSPECT(t, i) (&g_array_index((t)->suspects, suspect, i))

void tearing_start(lab *l)
{
    if (!device_pins(l, BIND_COLOUR, 0, NULL) || l->options.observe)
        return;
    tearing *t = l->tearing = g_new0(tearing, 1);
    t->suspects = g_array_new(FALSE, FALSE, sizeof(suspect));
    t->start = net_state_new(l->wired);
    t->taken = INTERVALS + 1;
    g_autoptr(GArray) registers = trial_colour_registers(l);
    for (unsigned i = 0; i < registers->len; i++)
        g_array_append_vals(t->suspects,
                            &(suspect){.reg = g_array_index(registers, trial_register, i)}, 1);
}

void tearing_free(struct tearing *t)
{
    g_array_unref(t->suspects);
    net_state_free(t->start);
    g_free(t);
}

static uint64_t sample_line(const tearing *t, unsigned sample)
{
    return t->lines * sample / INTERVALS;
}

static uint64_t next_sample_clock(const tearing *t)
{
    return t->first_clock + sample_line(t, t->taken) * t->line_clocks;
}

uint64_t tearing_quiet_clocks(const lab *l)
{
    const tearing *t = l->tearing;
    bool is_due = t && !l->replaying && t->taken <= INTERVALS && next_sample_clock(t) > l->clock;
    return is_due ? next_sample_clock(t) - l->clock : UINT64_MAX;
}

static uint64_t try_with(lab *l, suspect *const *changed, unsigned count)
{
    const tearing *t = l->tearing;
    net_state *state = l->state_before;
    memcpy(state->registers, t->start->registers, state->size);
    for (unsigned i = 0; i < count; i++) {
        uint64_t *value = &state->registers[changed[i]->reg.index];
        *value = (*value & ~changed[i]->reg.mask) | changed[i]->last;
    }
    return trial_picture(l, state, 1);
}

static void try_suspects(lab *l, const GPtrArray *torn)
{
    tearing *t = l->tearing;
    suspect *const *all = (suspect *const *)torn->pdata;
    t->next_trial_frame = lab_frames(l) + FRAMES_A_TRIAL;
    for (unsigned i = 0; i < torn->len; i++)
        all[i]->trials++;
    uint64_t as_it_was = try_with(l, NULL, 0);
    if (try_with(l, all, torn->len) == as_it_was)
        return;
    t->culprit = all[0];
    for (unsigned i = 0; torn->len > 1 && i < MIN(torn->len, MOST_TRIED_ALONE); i++) {
        if (try_with(l, all + i, 1) != as_it_was) {
            t->culprit = all[i];
            break;
        }
    }
}

// At the first sample of a frame, it is known which changes in the last one have lasted.
static void judge_last_frame(lab *l)
{
    tearing *t = l->tearing;
    const uint64_t *registers = sim_state(l->sim)->registers;
    g_autoptr(GPtrArray) torn = g_ptr_array_new();
    t->wants_start = false;
    for (suspect *s = SUSPECT(t, 0); s < SUSPECT(t, t->suspects->len); s++) {
        s->is_busy = s->is_busy || s->changes >= BUSY_INTERVALS;
        if (s->is_busy || s->trials == MOST_TRIALS)
            continue;
        uint64_t now = registers[s->reg.index] & s->reg.mask;
        if (s->first != s->last && now == s->last && ++s->torn_frames >= TORN_FRAMES)
            g_ptr_array_add(torn, s);
        t->wants_start = t->wants_start || s->torn_frames > 0;
    }
    if (torn->len > 0 && t->has_start && lab_frames(l) >= t->next_trial_frame)
        try_suspects(l, torn);
}

static void take_sample(lab *l)
{
    tearing *t = l->tearing;
    if (t->taken == 0 && t->is_whole)
        judge_last_frame(l);
    if (t->culprit) {
        t->taken = INTERVALS + 1;
        return;
    }
    const net_state *state = sim_state(l->sim);
    if (t->taken == 0 && (t->has_start = t->wants_start))
        memcpy(t->start->registers, state->registers, state->size);
    for (suspect *s = SUSPECT(t, 0); s < SUSPECT(t, t->suspects->len); s++) {
        uint64_t now = state->registers[s->reg.index] & s->reg.mask;
        if (t->taken == 0) {
            s->first = now;
            s->changes = 0;
        } else if (now != s->last && s->changes++ == 0) {
            s->first_change = t->taken;
        }
        s->last = now;
    }
    t->is_whole = t->taken++ == INTERVALS;
}

// From the end of the first line to the start of the last: a change outside them shows no tear.
static void plan_frame(lab *l)
{
    tearing *t = l->tearing;
    const monitor *m = l->monitor;
    t->taken = INTERVALS + 1;
    if (t->culprit || m->state.timing.partial || m->state.timing.hsync_clocks == 0) {
        t->is_whole = false;
        return;
    }
    monitor_window visible = monitor_visible_window(m);
    int first = raster_line_end(&m->shown, visible.top);
    if (first <= 0 || visible.height < INTERVALS + 2)
        return;
    t->first_clock = l->clock + (uint64_t)first;
    t->line_clocks = (uint64_t)m->shown.line_clocks;
    t->lines = (uint64_t)visible.height - 2;
    t->taken = 0;
}

void tearing_note_block(lab *l)
{
    tearing *t = l->tearing;
    if (!t)
        return;
    if (l->replaying || l->monitor->state.in_reset) {
        t->taken = INTERVALS + 1;
        t->is_whole = false;
    } else if (l->monitor->drawing.clocks == 0) {
        plan_frame(l);
    } else if (t->taken <= INTERVALS && l->clock == next_sample_clock(t)) {
        take_sample(l);
    }
}

void tearing_findings(const lab *l, GArray *findings)
{
    const tearing *t = l->tearing;
    if (!t || !t->culprit)
        return;
    g_autofree char *name = trial_register_name(l, t->culprit->reg.index);
    uint64_t earliest = sample_line(t, t->culprit->first_change - 1);
    findings_add(findings, "tearing", FINDING_WARNING,
                 "the picture reads %s, which changed between lines %" G_GUINT64_FORMAT
                 " and %" G_GUINT64_FORMAT " of the visible %" G_GUINT64_FORMAT
                 ", so the parts above and below show different moments; change it in vertical "
                 "blanking",
                 name, earliest, sample_line(t, t->culprit->first_change) + 1, t->lines + 2)
        ->pos = trial_register_pos(l, t->culprit->reg.index);
}
