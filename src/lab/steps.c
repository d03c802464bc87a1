// Finding who takes a step of a script.
#include "lab/core.h"

#include <string.h>

// The steps of the lab itself, whose device is the lab, and then those of a kind of device.
typedef struct {
    const device_step *steps;
    unsigned count;
    const device_kind *kind;
} step_group;

static bool group_at(unsigned index, step_group *group)
{
    const step_group own[] = {{control_steps, G_N_ELEMENTS(control_steps), NULL},
                              {signal_steps, G_N_ELEMENTS(signal_steps), NULL},
                              {sound_steps, G_N_ELEMENTS(sound_steps), NULL}};
    if (index < G_N_ELEMENTS(own)) {
        *group = own[index];
        return true;
    }
    const device_kind *kind = device_kinds[index - G_N_ELEMENTS(own)];
    if (kind)
        *group = (step_group){kind->steps, kind->step_count, kind};
    return kind != NULL;
}

static bool is_expectation(const script_step *step)
{
    return g_ascii_strcasecmp(step->words[0], "expect") == 0;
}

bool steps_match(const device_step *kind, const script_step *step, device_call *call,
                 GError **error)
{
    bool has_two_words = g_str_has_prefix(kind->name, "expect ");
    const char *word = step->words[has_two_words];
    if (has_two_words != is_expectation(step) || !word ||
        g_ascii_strcasecmp(word, kind->name + (has_two_words ? strlen("expect ") : 0)) != 0)
        return false;
    call->arguments = step->words + 1 + has_two_words;
    call->pos = step->pos;
    unsigned count = g_strv_length((char **)call->arguments);
    if (count < kind->least || count > kind->most) {
        call->arguments = NULL;
        error_at(error, step->pos, "this step is written: %s%s%s", kind->name,
                 *kind->arguments ? " " : "", kind->arguments);
    }
    return true;
}

// The least number of letters to add, drop or change, whatever their case.
static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t changed = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

char *steps_suggest(const char *word, const GPtrArray *names)
{
    enum { LONGEST_WORD = 200, MOST_EDITS = 2 };
    const char *best = NULL;
    size_t least = MIN(MOST_EDITS, strlen(word) / 2) + 1;
    g_autofree char *as_field = g_strconcat(".", word, NULL);
    for (unsigned i = 0; i < names->len && strlen(word) < LONGEST_WORD; i++) {
        const char *name = names->pdata[i];
        size_t distance = g_str_has_suffix(name, as_field) ? 0 : edit_distance(word, name);
        if (distance < least) {
            best = name;
            least = distance;
        }
    }
    return best ? g_strdup_printf("; did you mean \"%s\"?", best) : g_strdup("");
}

static bool refuse_unknown(const script_step *step, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, "wait");
    g_ptr_array_add(names, "expect frame");
    step_group group;
    for (unsigned g = 0; group_at(g, &group); g++) {
        for (unsigned i = 0; i < group.count; i++)
            g_ptr_array_add(names, (void *)group.steps[i].name);
    }
    g_autofree char *name =
        g_strjoin(" ", step->words[0], is_expectation(step) ? step->words[1] : NULL, NULL);
    g_autofree char *suggestion = steps_suggest(name, names);
    g_ptr_array_add(names, NULL);
    g_autofree char *all = g_strjoinv(", ", (char **)names->pdata);
    return error_at(error, step->pos, "there is no step \"%s\"%s%s", name,
                    *suggestion ? suggestion : "; there are: ", *suggestion ? "" : all);
}

static void note_input(lab *l, const script_step *step)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **word = step->words; *word; word++) {
        g_autofree char *quoted = script_quote(*word);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", quoted);
    }
    history_note_input(l, text->str);
    record_note_input(l, text->str);
}

static bool run_step(const device_step *kind, void *device, const script_step *step,
                     const device_call *call, GError **error)
{
    bool is_input = !call->rehearsal && !call->lab->replaying && !is_expectation(step);
    if (!kind->run(device, call, error))
        return false;
    if (is_input) {
        history_drop_future(call->lab);
        note_input(call->lab, step);
    }
    return true;
}

bool steps_run(lab *l, const script_step *step, bool rehearsal, GError **error)
{
    const device_kind *absent = NULL;
    step_group group;
    for (unsigned g = 0; group_at(g, &group); g++) {
        for (const device_step *kind = group.steps; kind && kind < group.steps + group.count;
             kind++) {
            device_call call = {.lab = l, .rehearsal = rehearsal};
            if (!steps_match(kind, step, &call, error))
                continue;
            if (!call.arguments)
                return false;
            void *device = group.kind ? device_find(l, group.kind) : l;
            if (device)
                return run_step(kind, device, step, &call, error);
            absent = group.kind;
        }
    }
    if (absent)
        return error_at(error, step->pos, "this design has no %s", absent->name);
    return refuse_unknown(step, error);
}

bool lab_do(lab *l, const char *step, GError **error)
{
    g_autoptr(script) s = script_parse(step, NULL, error);
    for (unsigned i = 0; s && i < s->steps->len; i++) {
        if (!steps_run(l, &g_array_index(s->steps, script_step, i), false, error))
            return false;
    }
    return s != NULL;
}

bool lab_has_step(const lab *l, const char *name)
{
    step_group group;
    for (unsigned g = 0; group_at(g, &group); g++) {
        for (unsigned i = 0; i < group.count; i++) {
            if (g_str_equal(group.steps[i].name, name) &&
                (!group.kind || device_find(l, group.kind)))
                return true;
        }
    }
    return false;
}
