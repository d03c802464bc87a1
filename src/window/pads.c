#include "window/pads.h"

enum { STICK_THRESHOLD = SDL_JOYSTICK_AXIS_MAX / 2 };

static uint32_t read_stick(SDL_GameController *pad, SDL_GameControllerAxis axis, int low, int high)
{
    int position = SDL_GameControllerGetAxis(pad, axis);
    return (uint32_t)(position < -STICK_THRESHOLD) << low | (uint32_t)(position > STICK_THRESHOLD)
                                                                << high;
}

// The stick's bits come above the buttons' own.
enum { STICK_SHIFT = SDL_CONTROLLER_BUTTON_MAX - SDL_CONTROLLER_BUTTON_DPAD_UP };
G_STATIC_ASSERT(SDL_CONTROLLER_BUTTON_MAX + 4 <= 32);

static uint32_t merged(uint32_t down)
{
    return down | down >> SDL_CONTROLLER_BUTTON_MAX << SDL_CONTROLLER_BUTTON_DPAD_UP;
}

static void set_down(pads *p, unsigned slot, uint32_t down, controls *c)
{
    uint32_t changed = merged(down) ^ merged(p->down[slot]);
    p->down[slot] = down;
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        if (changed >> button & 1)
            controls_pad(c, slot + 1, button, merged(down) >> button & 1);
}

static void pad_event(pads *p, unsigned slot, const SDL_Event *event, controls *c)
{
    SDL_GameController *pad = p->open[slot];
    uint32_t down = p->down[slot];
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        down |= 1U << event->cbutton.button;
    } else if (event->type == SDL_CONTROLLERBUTTONUP) {
        down &= ~(1U << event->cbutton.button);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        uint32_t stick = read_stick(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_CONTROLLER_BUTTON_DPAD_UP,
                                    SDL_CONTROLLER_BUTTON_DPAD_DOWN) |
                         read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                    SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        down = (down & ((1U << SDL_CONTROLLER_BUTTON_MAX) - 1)) | stick << STICK_SHIFT;
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        g_clear_pointer(&p->open[slot], SDL_GameControllerClose);
        down = 0;
    }
    set_down(p, slot, down, c);
}

static void plug_in(pads *p, int device)
{
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        return;
    for (unsigned slot = 0; slot < KEYMAP_PADS; slot++) {
        if (!p->open[slot]) {
            p->open[slot] = SDL_GameControllerOpen(device);
            return;
        }
    }
}

void pads_event(pads *p, const SDL_Event *event, controls *c)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(p, event->cdevice.which);
        return;
    }
    if (event->type < SDL_CONTROLLERAXISMOTION || event->type > SDL_CONTROLLERDEVICEREMOVED)
        return;
    // All of these events keep `which` in the same place.
    for (unsigned slot = 0; slot < KEYMAP_PADS; slot++)
        if (p->open[slot] && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(p->open[slot])) ==
                                 event->cdevice.which)
            pad_event(p, slot, event, c);
}

void pads_clear(pads *p)
{
    for (unsigned slot = 0; slot < KEYMAP_PADS; slot++)
        g_clear_pointer(&p->open[slot], SDL_GameControllerClose);
}
