// Buttons, switches and reset, and the steps that work them. `press` speaks of the control, and so
// knows its polarity; `set` speaks of the levels on the design's own port.
#include "lab/core.h"

#define BIT_OF(signal, i) g_array_index((signal)->bits, binding_bit, i)

void controls_attach(lab *l)
{
    for (unsigned i = 0; i < l->binding->signals->len; i++) {
        const binding_signal *signal = LAB_SIGNAL(l, i);
        binding_role role = signal->role;
        if (role != BIND_RESET && role != BIND_BUTTON && role != BIND_SWITCHES)
            continue;
        lab_wired_control control = {.about = {.name = signal->name,
                                               .label = signal->label,
                                               .kind = role == BIND_RESET    ? LAB_RESET
                                                       : role == BIND_BUTTON ? LAB_BUTTON
                                                                             : LAB_SWITCHES,
                                               .width = signal->bits->len,
                                               .value = signal->initial},
                                     .signal = (int)i};
        g_array_append_val(l->controls, control);
    }
}

unsigned lab_control_count(const lab *l)
{
    return l->controls->len;
}

const lab_control *lab_control_at(const lab *l, unsigned index)
{
    return &LAB_CONTROL(l, index)->about;
}

static void apply(lab *l, lab_wired_control *control, uint64_t value)
{
    if (value == control->about.value)
        return;
    control->about.value = value;
    if (control->signal < 0) {
        const lab_device *d = LAB_DEVICE(l, control->device);
        d->kind->control(d->device, control->id, value);
        return;
    }
    l->pins->channels[control->signal].value = value;
    if (control->about.kind == LAB_RESET && l->monitor)
        monitor_set_reset(l->monitor, value != 0);
}

// What a name in a script stands for: a whole port, a control, or one bit of a port.
typedef struct {
    int port;                   // or -1 for the control
    unsigned low, width;        // the bits meant
    lab_wired_control *control; // or NULL
} target;

static bool same_name(const char *a, const char *b, bool any_case)
{
    return any_case ? g_ascii_strcasecmp(a, b) == 0 : g_str_equal(a, b);
}

static bool find_port_bit(const lab *l, unsigned index, const char *name, bool any_case, target *t)
{
    const net_port *port = NET_PORT(l->design, index);
    for (unsigned bit = 0; bit < net_width(l->design, port->node); bit++) {
        int number = port->first_index + (port->ascending ? -(int)bit : (int)bit);
        g_autofree char *indexed = g_strdup_printf("%s[%d]", port->name, number);
        if (same_name(name, indexed, any_case)) {
            *t = (target){.port = (int)index, .low = bit, .width = 1};
            return true;
        }
    }
    return false;
}

static bool find_named(lab *l, const char *name, bool any_case, target *t)
{
    for (unsigned i = 0; i < l->design->ports->len; i++) {
        const net_port *port = NET_PORT(l->design, i);
        if (port->is_input && same_name(name, port->name, any_case)) {
            *t = (target){.port = (int)i, .width = net_width(l->design, port->node)};
            return true;
        }
    }
    for (unsigned i = 0; i < l->controls->len; i++) {
        lab_wired_control *control = LAB_CONTROL(l, i);
        if (same_name(name, control->about.name, any_case)) {
            *t = (target){.port = -1, .width = control->about.width, .control = control};
            return true;
        }
    }
    for (unsigned i = 0; i < l->design->ports->len && g_str_has_suffix(name, "]"); i++) {
        if (NET_PORT(l->design, i)->is_input && find_port_bit(l, i, name, any_case, t))
            return true;
    }
    return false;
}

static bool refuse_name(const lab *l, const device_call *call, GError **error)
{
    enum { MOST_LISTED = 16 };
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < l->controls->len; i++) {
        const char *name = lab_control_at(l, i)->name;
        g_ptr_array_add(names, (void *)name);
        if (i <= MOST_LISTED)
            g_string_append_printf(list, "%s%s",
                                   i ? ", " : "; there are: ", i < MOST_LISTED ? name : "...");
    }
    g_autofree char *suggestion = steps_suggest(call->arguments[0], names);
    return error_at(error, call->pos, "there is no input \"%s\"%s", call->arguments[0],
                    *suggestion ? suggestion : list->str);
}

// The control's value once the target's bits are `value`, which is the levels on the port if
// `as_levels`. Sets `*reached` if the target has a part in it.
static uint64_t value_after(const lab *l, const lab_wired_control *control, target t,
                            uint64_t value, bool as_levels, bool *reached)
{
    uint64_t result = control->about.value;
    for (unsigned i = 0; i < control->about.width; i++) {
        binding_bit bit = control->signal < 0 ? (binding_bit){.port = -1}
                                              : BIT_OF(LAB_SIGNAL(l, control->signal), i);
        bool in_target =
            t.control ? t.control == control : bit.port == t.port && bit.bit - t.low < t.width;
        if (!in_target)
            continue;
        uint64_t level =
            (value >> (t.control ? i : bit.bit - t.low) & 1) ^ (as_levels && bit.inverted);
        result = (result & ~(UINT64_C(1) << i)) | level << i;
        *reached = true;
    }
    return result;
}

// With no `word` to read it from, the value is the one given.
static bool drive_named(lab *l, const device_call *call, const char *word, uint64_t value,
                        GError **error)
{
    const char *name = call->arguments[0];
    target t;
    if (!find_named(l, name, false, &t) && !find_named(l, name, true, &t))
        return refuse_name(l, call, error);
    if (word && !script_number(word, t.width, call->pos, &value, error))
        return false;
    bool reached = false;
    for (unsigned i = 0; i < l->controls->len; i++) {
        uint64_t next = value_after(l, LAB_CONTROL(l, i), t, value, word != NULL, &reached);
        if (!call->rehearsal)
            apply(l, LAB_CONTROL(l, i), next);
    }
    return reached || error_at(error, call->pos,
                               "\"%s\" is no button or switch: the board drives it itself", name);
}

static bool press(void *l, const device_call *call, GError **error)
{
    return drive_named(l, call, NULL, UINT64_MAX, error);
}

static bool release(void *l, const device_call *call, GError **error)
{
    return drive_named(l, call, NULL, 0, error);
}

static bool set(void *l, const device_call *call, GError **error)
{
    return drive_named(l, call, call->arguments[1], 0, error);
}

const device_step control_steps[3] = {
    {"press", "PORT", 1, 1, press},
    {"release", "PORT", 1, 1, release},
    {"set", "PORT VALUE", 2, 2, set},
};

// The value that `set` must give a control's name, which may be that of a port that other controls
// share, for this control to have `value`.
static uint64_t levels_for(lab *l, const lab_wired_control *changed, uint64_t value, target t)
{
    uint64_t levels = 0;
    for (unsigned c = 0; c < l->controls->len; c++) {
        const lab_wired_control *control = LAB_CONTROL(l, c);
        uint64_t bits = control == changed ? value : control->about.value;
        for (unsigned i = 0; i < control->about.width; i++) {
            binding_bit bit = control->signal < 0 ? (binding_bit){.port = -1}
                                                  : BIT_OF(LAB_SIGNAL(l, control->signal), i);
            if (t.control ? t.control == control : bit.port == t.port)
                levels |= ((bits >> i & 1) ^ bit.inverted) << (t.control ? i : bit.bit);
        }
    }
    return levels;
}

// Going through a step puts the change into the history and the recording.
void lab_set_control(lab *l, unsigned index, uint64_t value)
{
    const lab_wired_control *control = LAB_CONTROL(l, index);
    value &= net_mask(control->about.width);
    target t;
    if (value == control->about.value || !find_named(l, control->about.name, false, &t))
        return;
    g_autofree char *levels =
        g_strdup_printf("%" G_GUINT64_FORMAT, levels_for(l, control, value, t));
    const char *words[] = {t.width > 1 ? "set"
                           : value     ? "press"
                                       : "release",
                           control->about.name, t.width > 1 ? levels : NULL, NULL};
    steps_run(l, &(script_step){.words = (char **)words}, false, NULL);
}
