#include "gadget.h"

#include "base/files.h"
#include "import/import.h"
#include "lab/inspect.h"

#include <string.h>

typedef struct {
    project *project;
    netlist *design;
} imported;

int gadget_import(void **state)
{
    g_autoptr(GError) error = NULL;
    imported *i = *state = g_new0(imported, 1);
    i->project = project_open(GADGET, &(project_options){0}, &error);
    i->design = i->project ? import_design(i->project, &error) : NULL;
    assert_no_error(error);
    return 0;
}

int gadget_release(void **state)
{
    imported *i = *state;
    net_free(i->design);
    project_free(i->project);
    g_free(i);
    return 0;
}

lab *gadget_open(void **state, lab_options options)
{
    const imported *i = *state;
    g_autoptr(GError) error = NULL;
    options.simulator = LAB_INTERPRETER;
    lab *l = lab_new(i->project, i->design, &options, &error);
    assert_no_error(error);
    return l;
}

char *gadget_play(lab *l, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(script) s = script_parse(text, "t.porch", &error);
    g_autoptr(player) p = s ? player_new(l, s, NULL, &error) : NULL;
    bool good = p && player_finish(p, &error);
    assert_int_equal(good, error == NULL);
    return g_strdup(error ? error->message : "");
}

char *gadget_digest(lab *l)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "clock %zu frames %zu", (size_t)lab_clock(l), (size_t)lab_frames(l));
    g_autoptr(GArray) signals = inspect_signals(l);
    g_autoptr(inspection) now = inspect_now(l);
    for (unsigned i = 0; i < signals->len; i++) {
        const inspect_signal *signal = &g_array_index(signals, inspect_signal, i);
        g_string_append_printf(text, " %s=%zu", signal->path,
                               (size_t)inspection_value(now, signal->node));
    }
    for (unsigned i = 0; i < lab_control_count(l); i++)
        g_string_append_printf(text, " %zu", (size_t)lab_control_at(l, i)->value);
    float segments[8];
    lab_digit_at(l, 0, segments);
    g_string_append_printf(text, " %g %g", segments[0], lab_led_row_at(l, 0).brightness[1]);
    g_auto(picture) p = {0};
    if (lab_picture(l, LAB_VIEW_RASTER, &p)) {
        g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)p.pixels,
                                                           sizeof *p.pixels * p.width * p.height);
        g_string_append_printf(text, " picture %s", sum);
    }
    return g_string_free(text, FALSE);
}

uint32_t gadget_line_of(const char *path, const char *text)
{
    g_autofree char *source = files_read_text(path, NULL);
    const char *found = strstr(source, text);
    assert_non_null(found);
    uint32_t line = 1;
    for (const char *c = source; c < found; c++)
        line += *c == '\n';
    return line;
}
