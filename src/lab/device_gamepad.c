// Tiny Tapeout's Gamepad Pmod on the board.
#include "board/gamepad.h"
#include "lab/device_wires.h"

typedef struct {
    gamepad pmod;
    uint64_t tick_clock;

    lab *lab;
    pin_channel *pins;
} gamepad_socket;

static bool attach(lab *l, void **device, GError **error G_GNUC_UNUSED)
{
    pin_channel *pins = device_pins(l, BIND_GAMEPAD, 0, NULL);
    if (!pins)
        return true;
    gamepad_socket *s = *device = g_new0(gamepad_socket, 1);
    s->lab = l;
    s->pins = pins;
    gamepad_init(&s->pmod);
    s->tick_clock = device_tick_clock(l, 0, s->pmod.wait_us);
    for (unsigned id = 0; id < GAMEPAD_PADS * GAMEPAD_BUTTONS; id++) {
        const char *button = gamepad_button_name(id % GAMEPAD_BUTTONS);
        g_autofree char *name = g_strdup_printf("pad%u.%s", 1 + id / GAMEPAD_BUTTONS, button);
        device_add_button(l, name, button, id);
    }
    return true;
}

static uint64_t quiet_clocks(void *device)
{
    const gamepad_socket *s = device;
    return s->tick_clock - lab_clock(s->lab);
}

static void drive(void *device, uint32_t clocks G_GNUC_UNUSED)
{
    gamepad_socket *s = device;
    s->pins->value = s->pmod.lines;
}

static bool consume(void *device, uint32_t clocks, GError **error G_GNUC_UNUSED)
{
    gamepad_socket *s = device;
    if (lab_clock(s->lab) + clocks == s->tick_clock) {
        gamepad_tick(&s->pmod);
        s->tick_clock = device_tick_clock(s->lab, s->tick_clock, s->pmod.wait_us);
    }
    return true;
}

static void control(void *device, unsigned id, uint64_t value)
{
    gamepad_socket *s = device;
    gamepad_button(&s->pmod, id / GAMEPAD_BUTTONS, id % GAMEPAD_BUTTONS, value);
}

const device_kind device_gamepad = {
    .name = "game pad",
    .attach = attach,
    .quiet_clocks = quiet_clocks,
    .drive = drive,
    .consume = consume,
    .control = control,
    .state_size = offsetof(gamepad_socket, lab),
};
