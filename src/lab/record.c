#include "lab/record.h"

#include "base/files.h"
#include "lab/core.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

// Where the file stood after an input. What follows the last mark is the wait up to the present,
// which is written over as time goes on.
typedef struct {
    uint64_t clock, frames;
    off_t offset;
} mark;

typedef struct recorder {
    char *path;
    int file;
    off_t size;
    GArray *marks;
    uint64_t lost_sync_clock; // the last at which the monitor ran free
    int failure;              // the first errno
} recorder;

static const mark *last_mark(const recorder *r)
{
    return &g_array_index(r->marks, mark, r->marks->len - 1);
}

static void append_wait(GString *text, const lab *l)
{
    const recorder *r = l->recorder;
    const mark *from = last_mark(r);
    uint64_t clock = from->clock;
    // A wait for frames gives up if the sync is lost for long, so such a stretch goes in clocks.
    if (l->monitor && lab_frames(l) > from->frames && r->lost_sync_clock <= from->clock) {
        g_string_append_printf(text, "wait %" G_GUINT64_FORMAT " frames\n",
                               lab_frames(l) - from->frames);
        clock = l->monitor->state.frame_end_clock;
    }
    bool has_pll = l->design->clock_multiply != l->design->clock_divide;
    if (l->clock > clock)
        g_string_append_printf(text, "wait %" G_GUINT64_FORMAT " %s\n", l->clock - clock,
                               has_pll ? "ticks" : "clocks");
}

// One write replaces the whole tail, blanking any excess, so a kill finds the old or the new.
static off_t write_tail(lab *l, const char *step)
{
    recorder *r = l->recorder;
    off_t start = last_mark(r)->offset;
    g_autoptr(GString) text = g_string_new(NULL);
    append_wait(text, l);
    if (step)
        g_string_append_printf(text, "%s\n", step);
    off_t end = start + (off_t)text->len;
    while (start + (off_t)text->len < r->size)
        g_string_append_c(text, '\n');

    errno = ENOSPC; // a short write sets none
    if (!r->failure && (pwrite(r->file, text->str, text->len, start) != (ssize_t)text->len ||
                        (end < r->size && ftruncate(r->file, end) != 0))) {
        r->failure = errno;
        // Half a line would spoil the steps before it.
        if (ftruncate(r->file, start) != 0)
            r->failure = errno;
    }
    r->size = end;
    return end;
}

bool record_start(lab *l, const char *path, GError **error)
{
    g_autofree char *name = script_quote(l->project->name);
    g_autofree char *header = g_strdup_printf("# A recording of %s.\n", name);
    if (!files_write(path, header, -1, error))
        return false;
    int file = open(path, O_WRONLY | O_CLOEXEC);
    off_t size = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    if (size < 0) {
        error_set(error, PORCH_ERROR_DESIGN, "%s: %s", path, g_strerror(errno));
        if (file >= 0)
            close(file);
        return false;
    }
    recorder *r = l->recorder = g_new0(recorder, 1);
    *r = (recorder){.path = g_strdup(path),
                    .file = file,
                    .size = size,
                    .marks = g_array_new(FALSE, FALSE, sizeof(mark))};
    g_array_append_vals(r->marks, &(mark){.offset = size}, 1);
    return true;
}

void record_note_frame(lab *l)
{
    if (!l->recorder)
        return;
    if (l->monitor && l->monitor->state.running_free)
        l->recorder->lost_sync_clock = l->clock;
    write_tail(l, NULL);
}

void record_note_input(lab *l, const char *step)
{
    if (!l->recorder)
        return;
    mark after = {l->clock, lab_frames(l), write_tail(l, step)};
    g_array_append_val(l->recorder->marks, after);
}

void record_rewind(lab *l)
{
    recorder *r = l->recorder;
    if (!r)
        return;
    while (last_mark(r)->clock > l->clock)
        g_array_set_size(r->marks, r->marks->len - 1);
    r->lost_sync_clock = MIN(r->lost_sync_clock, l->clock);
    r->size = last_mark(r)->offset;
    if (!r->failure && ftruncate(r->file, r->size) != 0)
        r->failure = errno;
    write_tail(l, NULL);
}

bool record_finish(lab *l, GError **error)
{
    recorder *r = l->recorder;
    if (!r)
        return true;
    record_rewind(l);
    if (close(r->file) != 0 && !r->failure)
        r->failure = errno;
    bool good =
        !r->failure || error_set(error, PORCH_ERROR_DESIGN, "%s: the recording stops short: %s",
                                 r->path, g_strerror(r->failure));
    g_array_unref(r->marks);
    g_free(r->path);
    g_clear_pointer(&l->recorder, g_free);
    return good;
}
