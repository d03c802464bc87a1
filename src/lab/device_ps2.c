// A PS/2 keyboard and a PS/2 mouse on the board. Each ends a block only at its own ticks.
#include "board/ps2_keyboard.h"
#include "board/ps2_mouse.h"
#include "lab/device_wires.h"

#include <math.h>
#include <string.h>

enum { KEYBOARD_UNIT, MOUSE_UNIT };
enum { FIRE = 8, USB_USAGES = 256, MOST_COUNTS = 32767, MOST_KEYS = 64 };

typedef struct {
    union {
        ps2_keyboard keyboard;
        ps2_mouse mouse;
    };
    uint64_t tick_clock;
    unsigned buttons; // PS2_MOUSE_LEFT and the like, and FIRE

    lab *lab;
    unsigned unit;
    pin_channel *in;
    const pin_channel *out; // NULL if the design only listens
} ps2_socket;

static ps2_wire *wire_of(ps2_socket *s)
{
    return s->unit == MOUSE_UNIT ? &s->mouse.wire : &s->keyboard.wire;
}

static pin_channel *unit_pins(lab *l, binding_role role, unsigned unit)
{
    const binding_signal *signal = NULL;
    for (unsigned nth = 0;; nth++) {
        pin_channel *pins = device_pins(l, role, nth, &signal);
        if (!pins || signal->unit == unit)
            return pins;
    }
}

static ps2_socket *socket_new(lab *l, unsigned unit)
{
    pin_channel *in = unit_pins(l, BIND_PS2_IN, unit);
    if (!in)
        return NULL;
    ps2_socket *s = g_new0(ps2_socket, 1);
    s->lab = l;
    s->unit = unit;
    s->in = in;
    s->out = unit_pins(l, BIND_PS2_OUT, unit);
    if (unit == MOUSE_UNIT)
        ps2_mouse_init(&s->mouse);
    else
        ps2_keyboard_init(&s->keyboard);
    s->tick_clock = device_tick_clock(l, 0, wire_of(s)->wait_us);
    in->value = PS2_RELEASED;
    return s;
}

static uint64_t quiet_clocks(void *device)
{
    const ps2_socket *s = device;
    return s->tick_clock - lab_clock(s->lab);
}

static void drive(void *device, uint32_t clocks G_GNUC_UNUSED)
{
    ps2_socket *s = device;
    s->in->value = wire_of(s)->lines;
}

static bool consume(void *device, uint32_t clocks, GError **error G_GNUC_UNUSED)
{
    ps2_socket *s = device;
    if (lab_clock(s->lab) + clocks < s->tick_clock)
        return true;
    unsigned host_lines = s->out ? (unsigned)s->out->value : PS2_RELEASED;
    if (s->unit == MOUSE_UNIT)
        ps2_mouse_tick(&s->mouse, host_lines);
    else
        ps2_keyboard_tick(&s->keyboard, host_lines);
    s->tick_clock = device_tick_clock(s->lab, s->tick_clock, wire_of(s)->wait_us);
    return true;
}

static bool step_fault(void *device, const device_call *call, GError **error)
{
    const char *name = call->arguments[0];
    bool is_parity = g_ascii_strcasecmp(name, "parity") == 0;
    if (!is_parity && g_ascii_strcasecmp(name, "lost") != 0)
        return error_at(error, call->pos, "a PS/2 fault is `parity` or `lost`, not `%s`", name);
    double nth = 1;
    if (call->arguments[1] && !script_real(call->arguments[1], 1, 1e6, call->pos, &nth, error))
        return false;
    if (!call->rehearsal)
        ps2_wire_inject(wire_of(device), is_parity ? PS2_FAULT_PARITY : PS2_FAULT_LOST,
                        (unsigned)nth - 1);
    return true;
}

// The keyboard

static bool attach_keyboard(lab *l, void **device, GError **error G_GNUC_UNUSED)
{
    *device = socket_new(l, KEYBOARD_UNIT);
    for (unsigned usage = 0; *device && usage < USB_USAGES; usage++) {
        const ps2_key *key = ps2_key_with_usage(usage);
        g_autofree char *name = key ? g_strconcat("key.", key->name, NULL) : NULL;
        if (key)
            device_add_button(l, name, key->name, usage);
    }
    return true;
}

static void control_keyboard(void *device, unsigned id, uint64_t value)
{
    ps2_socket *s = device;
    ps2_keyboard_key(&s->keyboard, ps2_key_with_usage(id), value);
}

static bool step_key(void *device, const device_call *call, GError **error)
{
    ps2_socket *s = device;
    for (char *const *name = call->arguments; *name; name++) {
        const ps2_key *key = ps2_key_named(*name);
        if (!key)
            return error_at(error, call->pos,
                            "no key is called `%s`; names are like a, 1, space, enter, up, f1 and "
                            "left_shift",
                            *name);
        if (!call->rehearsal && !(ps2_keyboard_key(&s->keyboard, key, true) &&
                                  ps2_keyboard_key(&s->keyboard, key, false)))
            return error_at(error, call->pos,
                            "the keyboard's buffer is full; wait for the design to read it");
    }
    return true;
}

static const device_step KEYBOARD_STEPS[] = {
    {"key", "NAME...", 1, MOST_KEYS, step_key},
    {"key_fault", "parity|lost [NTH_BYTE]", 1, 2, step_fault},
};

const device_kind device_keyboard = {
    .name = "PS/2 keyboard",
    .attach = attach_keyboard,
    .quiet_clocks = quiet_clocks,
    .drive = drive,
    .consume = consume,
    .control = control_keyboard,
    .steps = KEYBOARD_STEPS,
    .step_count = G_N_ELEMENTS(KEYBOARD_STEPS),
    .state_size = offsetof(ps2_socket, lab),
};

// The mouse

static bool attach_mouse(lab *l, void **device, GError **error G_GNUC_UNUSED)
{
    *device = socket_new(l, MOUSE_UNIT);
    if (!*device)
        return true;
    bool has_fire = false; // a port of that name keeps it
    for (unsigned i = 0; i < lab_control_count(l); i++)
        has_fire |= strcmp(lab_control_at(l, i)->name, "fire") == 0;
    if (!has_fire)
        device_add_button(l, "fire", "fire", FIRE);
    device_add_button(l, "mouse.left", "left", PS2_MOUSE_LEFT);
    device_add_button(l, "mouse.right", "right", PS2_MOUSE_RIGHT);
    device_add_button(l, "mouse.middle", "middle", PS2_MOUSE_MIDDLE);
    return true;
}

static void control_mouse(void *device, unsigned id, uint64_t value)
{
    ps2_socket *s = device;
    s->buttons = value ? s->buttons | id : s->buttons & ~id;
    if (id == FIRE || id == PS2_MOUSE_LEFT)
        ps2_mouse_button(&s->mouse, PS2_MOUSE_LEFT, s->buttons & (FIRE | PS2_MOUSE_LEFT));
    else
        ps2_mouse_button(&s->mouse, id, value);
}

static bool read_counts(const device_call *call, unsigned argument, int *counts, GError **error)
{
    double value = 0;
    const char *word = call->arguments[argument];
    if (!script_real(word, -MOST_COUNTS, MOST_COUNTS, call->pos, &value, error))
        return false;
    *counts = (int)value;
    return value == floor(value) ||
           error_at(error, call->pos, "a mouse moves by whole counts, not by %s", word);
}

static bool step_mouse(void *device, const device_call *call, GError **error)
{
    ps2_socket *s = device;
    int right = 0, up = 0, wheel = 0;
    if (!read_counts(call, 0, &right, error) || !read_counts(call, 1, &up, error) ||
        (call->arguments[2] && !read_counts(call, 2, &wheel, error)))
        return false;
    if (!call->rehearsal) {
        ps2_mouse_move(&s->mouse, right, up);
        ps2_mouse_scroll(&s->mouse, wheel);
    }
    return true;
}

static const device_step MOUSE_STEPS[] = {
    {"mouse", "DX DY [WHEEL]", 2, 3, step_mouse},
    {"mouse_fault", "parity|lost [NTH_BYTE]", 1, 2, step_fault},
};

const device_kind device_mouse = {
    .name = "PS/2 mouse",
    .attach = attach_mouse,
    .quiet_clocks = quiet_clocks,
    .drive = drive,
    .consume = consume,
    .control = control_mouse,
    .steps = MOUSE_STEPS,
    .step_count = G_N_ELEMENTS(MOUSE_STEPS),
    .state_size = offsetof(ps2_socket, lab),
};
