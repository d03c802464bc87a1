#include "window/session.h"

session *session_open(const window_options *options, GError **error)
{
    g_autoptr(session) s = g_new0(session, 1);
    s->project = project_open(options->design, options->project_options, error);
    if (!s->project)
        return NULL;
    if (options->script_path) {
        s->script = script_read(options->script_path, error);
        if (!s->script)
            return NULL;
    }
    lab_options settings = {.simulator = LAB_ENGINE_IN_BACKGROUND,
                            .sound = true,
                            .history = true,
                            .allow_software = options->allow_software,
                            .saved_data = !s->script};
    s->lab = lab_open(s->project, &settings, error);
    s->player = s->lab ? player_new(s->lab, s->script, NULL, error) : NULL;
    s->controls = s->player ? controls_new(s->lab, error) : NULL;
    return s->controls ? g_steal_pointer(&s) : NULL;
}

void session_free(session *s)
{
    g_clear_pointer(&s->controls, controls_free);
    g_clear_pointer(&s->player, player_free);
    g_clear_pointer(&s->lab, lab_free);
    g_clear_pointer(&s->script, script_free);
    g_clear_pointer(&s->project, project_free);
    g_free(s);
}

void session_drop_script(session *s)
{
    player_free(s->player);
    s->player = player_new(s->lab, NULL, NULL, NULL);
}

void session_copy_switches(session *s, const session *older)
{
    for (unsigned i = 0; i < lab_control_count(older->lab); i++) {
        const lab_control *old = lab_control_at(older->lab, i);
        unsigned twin = 0;
        if (old->kind == LAB_SWITCHES && keymap_find_control(s->lab, old->name, &twin) &&
            lab_control_at(s->lab, twin)->kind == LAB_SWITCHES)
            lab_set_control(s->lab, twin,
                            old->value & net_mask(lab_control_at(s->lab, twin)->width));
    }
}
