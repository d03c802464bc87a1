#include "window/app.h"

#include "lab/record.h"

enum { NOTE_US = 5 * G_USEC_PER_SEC };

void app_redraw(app *a)
{
    a->drawings_wanted = 2; // the first may answer a click, and the second shows the outcome
}

void app_note(app *a, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(a->note);
    a->note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    a->note_until_us = g_get_monotonic_time() + NOTE_US;
    app_redraw(a);
}

void app_report(app *a, const char *heading, const GError *error)
{
    if (g_strcmp0(a->problem, error->message) != 0)
        g_printerr("%s\n", error->message);
    g_free(a->problem);
    a->problem = g_strdup(error->message);
    a->problem_heading = heading;
    app_redraw(a);
}

void app_show_panel(app *a, panel_tab tab)
{
    bool opening = a->panel == PANEL_CLOSED && tab != PANEL_CLOSED;
    a->typing &= tab == a->panel;
    a->panel = tab;
    a->panel_scroll = 0;
    if (opening)
        layout_make_room(a);
    app_redraw(a);
}

// A recording replays only on the version that it was made with, so it ends with that version.
static void end_captures(app *a)
{
    if (a->clip)
        capture_toggle_clip(a);
    if (!a->recording)
        return;
    a->recording = false;
    g_autoptr(GError) error = NULL;
    if (record_finish(a->lab, &error)) {
        app_note(a, "The recording has ended: %s", a->options->record_path);
    } else {
        app_report(a, "The recording is incomplete", error);
        a->failed = true;
    }
}

void app_set_session(app *a, session *s)
{
    g_autoptr(session) older = a->session;
    if (older)
        end_captures(a);
    if (older && s && !s->script)
        session_copy_switches(s, older);
    a->session = s;
    a->lab = s ? s->lab : NULL;
    inspector_set_lab(a->inspector, a->lab);
    if (!s)
        return;
    if (!a->sound && lab_sound_channels(s->lab))
        a->sound = sound_new();
    if (a->panel == PANEL_CONSOLE && !lab_has_step(s->lab, "uart"))
        app_show_panel(a, PANEL_CLOSED);
    reloader_watch(a->reloader, s);
    a->transport = (transport){0};
    transport_restart(a);
}
