#include "lab/history.h"

#include "lab/core.h"

#include <string.h>

enum {
    BUDGET_BYTES = 32 << 20,
    MOST_SNAPSHOTS = 512,
    FEWEST_SNAPSHOTS = 8,
    BYTES_A_FRAME = 96 << 10, // on average; a large design is copied less often
    LONGEST_GAP_FRAMES = 120, // so that no seek replays for long
    FRAMES_A_SECOND = 60,     // where there is no video to count
};

// Snapshots are taken between frames, when the monitor holds no half-drawn raster.
typedef struct {
    uint64_t clock, frames, serial; // `serial` counts the moments at which one could be taken
    uint8_t *bytes;
} snapshot;

typedef struct {
    uint64_t clock;
    char *step;
} input;

typedef struct history {
    GArray *snapshots, *inputs;
    unsigned next_input; // the first that has not happened, at the lab's present clock
    unsigned most_snapshots;
    size_t snapshot_size;
    uint64_t stride;
    uint64_t last_clock;
    bool is_rewound;
} history;

#define SNAPSHOT(h, i) (&g_array_index((h)->snapshots, snapshot, i))
#define INPUT(h, i) (&g_array_index((h)->inputs, input, i))

typedef enum { MEASURE, SAVE, RESTORE } direction;

static size_t move(direction d, uint8_t *bytes, size_t at, void *data, size_t size)
{
    if (d == SAVE)
        memcpy(bytes + at, data, size);
    else if (d == RESTORE)
        memcpy(data, bytes + at, size);
    return at + size;
}

// Goes over all that a snapshot holds, and returns its size.
static size_t transfer(lab *l, direction d, uint8_t *bytes)
{
    net_state *state = sim_state(l->sim);
    size_t at = move(d, bytes, 0, state->registers, state->size);
    for (unsigned i = 0; i < l->pins->channel_count; i++)
        at = move(d, bytes, at, &l->pins->channels[i].value, sizeof(uint64_t));
    for (unsigned i = 0; i < l->controls->len; i++)
        at = move(d, bytes, at, &LAB_CONTROL(l, i)->about.value, sizeof(uint64_t));
    for (unsigned i = 0; i < l->devices->len; i++)
        at = move(d, bytes, at, LAB_DEVICE(l, i)->device, LAB_DEVICE(l, i)->kind->state_size);
    return at;
}

static uint64_t serial_now(const lab *l)
{
    return l->monitor ? lab_picture_serial(l)
                      : l->clock / (uint64_t)MAX(l->clock_hz / FRAMES_A_SECOND, PIN_BLOCK_CLOCKS);
}

static void drop_oldest(history *h)
{
    g_array_remove_index(h->snapshots, 0);
    unsigned count = 0;
    while (count < h->inputs->len && INPUT(h, count)->clock < SNAPSHOT(h, 0)->clock)
        count++;
    g_array_remove_range(h->inputs, 0, count);
    h->next_input -= count;
}

// Drops the snapshot that leaves the smallest gap for its age, or else the oldest.
static void thin_out(history *h, uint64_t serial)
{
    unsigned best = 0;
    uint64_t best_gap = 0, best_age = 0;
    for (unsigned i = 1; i + h->most_snapshots / 4 < h->snapshots->len; i++) {
        uint64_t gap = SNAPSHOT(h, i + 1)->serial - SNAPSHOT(h, i - 1)->serial;
        uint64_t age = serial - SNAPSHOT(h, i)->serial;
        if (gap <= LONGEST_GAP_FRAMES && (!best || gap * best_age < best_gap * age)) {
            best = i;
            best_gap = gap;
            best_age = age;
        }
    }
    if (best)
        g_array_remove_index(h->snapshots, best);
    else
        drop_oldest(h);
}

static void take_snapshot(lab *l)
{
    history *h = l->history;
    if (h->snapshots->len == h->most_snapshots)
        thin_out(h, serial_now(l));
    snapshot s = {l->clock, lab_frames(l), serial_now(l), g_malloc(h->snapshot_size)};
    transfer(l, SAVE, s.bytes);
    g_array_append_val(h->snapshots, s);
}

static void clear_snapshot(void *s)
{
    g_free(((snapshot *)s)->bytes);
}

static void clear_input(void *i)
{
    g_free(((input *)i)->step);
}

void history_start(lab *l)
{
    bool possible = l->options.history;
    for (unsigned i = 0; i < l->devices->len; i++)
        possible = possible && !LAB_DEVICE(l, i)->kind->irreversible;
    if (!possible)
        return;
    history *h = l->history = g_new0(history, 1);
    h->snapshots = g_array_new(FALSE, FALSE, sizeof(snapshot));
    h->inputs = g_array_new(FALSE, FALSE, sizeof(input));
    g_array_set_clear_func(h->snapshots, clear_snapshot);
    g_array_set_clear_func(h->inputs, clear_input);
    h->snapshot_size = MAX(transfer(l, MEASURE, NULL), 1);
    h->most_snapshots =
        (unsigned)CLAMP(BUDGET_BYTES / h->snapshot_size, FEWEST_SNAPSHOTS, MOST_SNAPSHOTS);
    h->stride = MIN(1 + h->snapshot_size / BYTES_A_FRAME, LONGEST_GAP_FRAMES / 4);
    take_snapshot(l);
}

void history_free(struct history *h)
{
    g_array_unref(h->snapshots);
    g_array_unref(h->inputs);
    g_free(h);
}

void history_note_block(lab *l)
{
    history *h = l->history;
    if (!h || l->replaying)
        return;
    h->last_clock = l->clock;
    bool between_frames = !l->monitor || l->monitor->drawing.clocks == 0;
    if (between_frames && serial_now(l) >= SNAPSHOT(h, h->snapshots->len - 1)->serial + h->stride)
        take_snapshot(l);
}

void history_note_input(lab *l, const char *step)
{
    history *h = l->history;
    if (!h)
        return;
    input i = {l->clock, g_strdup(step)};
    g_array_append_val(h->inputs, i);
    h->next_input = h->inputs->len;
}

void history_drop_future(lab *l)
{
    history *h = l->history;
    if (!h || !h->is_rewound)
        return;
    g_array_set_size(h->inputs, h->next_input);
    while (SNAPSHOT(h, h->snapshots->len - 1)->clock > l->clock)
        g_array_set_size(h->snapshots, h->snapshots->len - 1);
    h->last_clock = l->clock;
    h->is_rewound = false;
    record_rewind(l);
}

// A snapshot has no picture, so the way to a clock starts a frame or more before it.
uint64_t history_first_clock(const lab *l)
{
    const history *h = l->history;
    if (!h)
        return l->clock;
    return SNAPSHOT(h, 0)->clock == 0 ? 0 : SNAPSHOT(h, 1)->clock;
}

uint64_t history_last_clock(const lab *l)
{
    return l->history ? l->history->last_clock : l->clock;
}

static void restore(lab *l, const snapshot *s)
{
    history *h = l->history;
    transfer(l, RESTORE, s->bytes);
    l->clock = s->clock;
    if (l->monitor)
        monitor_restart(l->monitor);
    for (h->next_input = h->inputs->len;
         h->next_input > 0 && INPUT(h, h->next_input - 1)->clock >= s->clock;)
        h->next_input--;
}

// Runs on, with the inputs as they were, up to a clock or to the end of a frame.
static void replay(lab *l, uint64_t clock, uint64_t frames)
{
    history *h = l->history;
    l->replaying = true;
    for (;;) {
        while (h->next_input < h->inputs->len && INPUT(h, h->next_input)->clock == l->clock)
            lab_do(l, INPUT(h, h->next_input++)->step, NULL);
        if (l->clock == clock || lab_frames(l) >= frames)
            break;
        uint64_t stop = h->next_input < h->inputs->len ? INPUT(h, h->next_input)->clock : clock;
        lab_run(l, MIN(stop, clock) - l->clock, NULL);
    }
    l->replaying = false;
    h->is_rewound = l->clock < h->last_clock;
}

// Goes to whichever comes first of a clock and the end of a frame.
static void seek(lab *l, uint64_t clock, uint64_t frames)
{
    history *h = l->history;
    unsigned before = h->snapshots->len - 1;
    while (before > 0 &&
           (SNAPSHOT(h, before)->clock > clock || SNAPSHOT(h, before)->frames > frames))
        before--;
    const snapshot *start = SNAPSHOT(h, before - (before > 0 && l->monitor));
    if (l->clock < start->clock || l->clock > clock || lab_frames(l) >= frames)
        restore(l, start);
    replay(l, clock, frames);
}

void history_seek(lab *l, uint64_t clock)
{
    if (l->history)
        seek(l, CLAMP(clock, history_first_clock(l), history_last_clock(l)), UINT64_MAX);
}

void history_replay(lab *l, uint64_t clock)
{
    if (l->history)
        replay(l, clock, UINT64_MAX);
}

void history_seek_frame(lab *l, uint64_t frame)
{
    history *h = l->history;
    if (!h)
        return;
    if (frame == 0 || (SNAPSHOT(h, 0)->clock > 0 && frame <= SNAPSHOT(h, 1)->frames))
        history_seek(l, 0);
    else
        seek(l, h->last_clock, frame);
}
