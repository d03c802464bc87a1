// Saving what the window shows, to new files in the working directory.
#include "lab/waveform.h"
#include "window/app.h"

#include <gio/gio.h>

enum { WAVEFORM_LINES = 2, WAVEFORM_CLOCKS_WITHOUT_VIDEO = 2000 }; // on each side

// The first of NAME-1.EXTENSION, NAME-2.EXTENSION, ... that does not exist.
static char *unused_path(const app *a, const char *extension)
{
    for (unsigned number = 1;; number++) {
        char *path = g_strdup_printf("%s-%u.%s", a->session->project->name, number, extension);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return path;
        g_free(path);
    }
}

static void tell_outcome(app *a, const char *path, const GError *error)
{
    if (error) {
        app_report(a, "Not saved", error);
        return;
    }
    app_note(a, "Saved %s", path);
    g_printerr("porch: saved %s\n", path);
}

void capture_screenshot(app *a)
{
    screen_size(a);
    if (!a->screen.texture) {
        app_note(a, "There is no picture to save");
        return;
    }
    g_autofree char *path = unused_path(a, "png");
    g_autoptr(GError) error = NULL;
    picture_write_png(&a->screen.picture, path, &error);
    tell_outcome(a, path, error);
}

void capture_waveform(app *a)
{
    const inspector_pixel *pixel = inspector_picked_pixel(a->inspector);
    uint64_t middle = pixel ? pixel->clock : lab_clock(a->lab);
    uint64_t line_clocks = lab_line_clocks(a->lab);
    uint64_t reach = line_clocks ? WAVEFORM_LINES * line_clocks : WAVEFORM_CLOCKS_WITHOUT_VIDEO;
    uint64_t first = middle - MIN(reach, middle);
    g_autofree char *path = unused_path(a, "vcd");
    g_autoptr(GError) error = NULL;
    waveform_save(a->lab, path, NULL, first, MIN(middle + reach, lab_clock(a->lab)) - first,
                  &error);
    tell_outcome(a, path, error);
}

// Clips

static void finish_clip(GTask *task, void *source G_GNUC_UNUSED, void *data,
                        GCancellable *cancellable G_GNUC_UNUSED)
{
    g_autoptr(movie) m = data;
    GError *error = NULL;
    if (movie_finish(m, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void clip_finished(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    app *a = data;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    tell_outcome(a, a->clip_path, error);
    g_clear_pointer(&a->clip_path, g_free);
}

static void start_clip(app *a)
{
    g_autofree char *path = unused_path(a, "gif");
    g_autoptr(GError) error = NULL;
    a->clip = movie_new(path, &error);
    if (a->clip)
        a->clip_path = g_steal_pointer(&path);
    else
        tell_outcome(a, path, error);
}

void capture_toggle_clip(app *a)
{
    if (a->clip) {
        app_note(a, "Encoding %s…", a->clip_path);
        g_autoptr(GTask) task = g_task_new(NULL, NULL, clip_finished, a);
        g_task_set_task_data(task, g_steal_pointer(&a->clip), NULL);
        g_task_run_in_thread(task, finish_clip);
    } else if (a->clip_path) {
        app_note(a, "Still encoding %s", a->clip_path);
    } else if (!lab_has_video(a->lab)) {
        app_note(a, "There is no picture to film");
    } else {
        g_clear_pointer(&a->note, g_free);
        start_clip(a);
    }
}

void capture_frame(app *a)
{
    g_autoptr(GError) error = NULL;
    if (!a->clip || movie_add_frame(a->clip, a->lab, &error))
        return;
    tell_outcome(a, a->clip_path, error);
    g_clear_pointer(&a->clip, movie_free);
    g_clear_pointer(&a->clip_path, g_free);
}

void capture_wait(app *a)
{
    while (a->clip_path)
        g_main_context_iteration(NULL, TRUE);
}
