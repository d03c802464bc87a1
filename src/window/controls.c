#include "window/controls.h"

#include "board/ps2_keys.h"

#include <math.h>

static const double HOLD_S = 0.035;
static const double MOUSE_REPORT_S = 0.012; // so that two moves never add up in one PS/2 report
static const double ROLL_COUNTS_A_SECOND = 360;
enum { MOST_WAITING_CHANGES = 6, MOST_MOUSE_COUNTS = 120 };
enum { HELD_BY_POINTER = 1, HELD_BY_HOST_TWIN = 2 }; // the twin of a PS/2 key or mouse button
enum { ROLL_UP = 1, ROLL_DOWN = 2, ROLL_LEFT = 4, ROLL_RIGHT = 8, ROLL_PAD_SHIFT = 4 };

typedef struct {
    unsigned holders; // besides the keymap's entries
    bool wanted;
    unsigned waiting;    // changes that the lab has yet to get; the last is to `wanted`
    uint64_t free_clock; // when it may change again
} button;

struct controls {
    lab *lab;
    GArray *keymap;
    button *buttons; // for each of the lab's controls
    bool out_of_step;

    bool has_mouse;
    unsigned rolling;
    double right, up; // counts that the mouse has yet to get
    int wheel;
    uint64_t moved_clock;
};

controls *controls_new(lab *l, GError **error)
{
    GArray *keymap = keymap_new(l, error);
    if (!keymap)
        return NULL;
    controls *c = g_new(controls, 1);
    *c = (controls){.lab = l,
                    .keymap = keymap,
                    .buttons = g_new0(button, lab_control_count(l)),
                    .has_mouse = lab_has_step(l, "mouse")};
    return c;
}

void controls_free(controls *c)
{
    g_array_unref(c->keymap);
    g_free(c->buttons);
    g_free(c);
}

const GArray *controls_keymap(const controls *c)
{
    return c->keymap;
}

static void update_button(controls *c, unsigned control)
{
    button *b = &c->buttons[control];
    bool wanted = b->holders;
    for (unsigned i = 0; i < c->keymap->len; i++) {
        const keymap_entry *e = &g_array_index(c->keymap, keymap_entry, i);
        wanted |= e->control == control && e->down;
    }
    if (wanted == b->wanted)
        return;
    b->wanted = wanted;
    b->waiting = b->waiting < MOST_WAITING_CHANGES ? b->waiting + 1 : b->waiting - 1;
}

static void hold(controls *c, unsigned control, unsigned holder, bool down)
{
    button *b = &c->buttons[control];
    b->holders = down ? b->holders | holder : b->holders & ~holder;
    update_button(c, control);
}

static void hold_twin(controls *c, const char *device, const char *name, bool down)
{
    g_autofree char *full_name = g_strconcat(device, ".", name, NULL);
    unsigned control = 0;
    if (keymap_find_control(c->lab, full_name, &control))
        hold(c, control, HELD_BY_HOST_TWIN, down);
}

static bool flip_if_switch(controls *c, unsigned control, unsigned bit, bool down)
{
    const lab_control *target = lab_control_at(c->lab, control);
    if (target->kind == LAB_SWITCHES && down)
        lab_set_control(c->lab, control, target->value ^ UINT64_C(1) << bit);
    return target->kind == LAB_SWITCHES;
}

// True if a control took it.
static bool trigger(controls *c, unsigned source, int code, bool down, bool alt)
{
    bool taken = false;
    for (unsigned i = 0; i < c->keymap->len; i++) {
        keymap_entry *e = &g_array_index(c->keymap, keymap_entry, i);
        if (e->source != source || e->code != code || (down && e->needs_alt && !alt))
            continue;
        taken = true;
        if (flip_if_switch(c, e->control, e->bit, down))
            continue;
        e->down = down;
        update_button(c, e->control);
    }
    return taken;
}

static void roll(controls *c, unsigned direction, bool down)
{
    if (down) { // so that the shortest tap moves it
        c->right += !!(direction & ROLL_RIGHT) - !!(direction & ROLL_LEFT);
        c->up += !!(direction & ROLL_UP) - !!(direction & ROLL_DOWN);
    }
    c->rolling = down ? c->rolling | direction : c->rolling & ~direction;
}

void controls_key(controls *c, SDL_Keysym key, bool down)
{
    if (trigger(c, KEYMAP_KEYBOARD, key.sym, down, key.mod & KMOD_ALT) && down)
        return;
    const ps2_key *twin = ps2_key_with_usage(key.scancode);
    if (twin)
        hold_twin(c, "key", twin->name, down);
    roll(c,
         (key.sym == SDLK_UP ? ROLL_UP : 0U) | (key.sym == SDLK_DOWN ? ROLL_DOWN : 0U) |
             (key.sym == SDLK_LEFT ? ROLL_LEFT : 0U) | (key.sym == SDLK_RIGHT ? ROLL_RIGHT : 0U),
         down);
}

void controls_pad(controls *c, unsigned pad, SDL_GameControllerButton code, bool down)
{
    // SDL numbers the direction pad's buttons in the order of ROLL_UP and the rest.
    int direction = code - SDL_CONTROLLER_BUTTON_DPAD_UP;
    if (!trigger(c, pad, code, down, false) && direction >= 0 && direction < 4)
        roll(c, 1U << (direction + ROLL_PAD_SHIFT), down);
}

void controls_pointer_down(controls *c, unsigned control, unsigned bit)
{
    if (!flip_if_switch(c, control, bit, true))
        hold(c, control, HELD_BY_POINTER, true);
}

void controls_pointer_up(controls *c)
{
    for (unsigned i = 0; i < lab_control_count(c->lab); i++)
        if (c->buttons[i].holders & HELD_BY_POINTER)
            hold(c, i, HELD_BY_POINTER, false);
}

void controls_mouse_move(controls *c, int right, int down, int wheel_down)
{
    c->right += right;
    c->up -= down;
    c->wheel += wheel_down;
}

void controls_mouse_button(controls *c, unsigned code, bool down)
{
    static const char *const NAMES[] = {"left", "middle", "right"};
    if (code >= SDL_BUTTON_LEFT && code <= SDL_BUTTON_RIGHT)
        hold_twin(c, "mouse", NAMES[code - SDL_BUTTON_LEFT], down);
}

uint64_t controls_value(const controls *c, unsigned control)
{
    const button *b = &c->buttons[control];
    return b->waiting ? b->wanted : lab_control_at(c->lab, control)->value;
}

static int take_counts(double *counts)
{
    double taken = CLAMP(trunc(*counts), -MOST_MOUSE_COUNTS, MOST_MOUSE_COUNTS);
    *counts -= taken;
    return (int)taken;
}

static void move_mouse(controls *c)
{
    double elapsed_s = (double)(lab_clock(c->lab) - c->moved_clock) / lab_clock_hz(c->lab);
    if (elapsed_s < MOUSE_REPORT_S)
        return;
    c->moved_clock = lab_clock(c->lab);
    unsigned rolling = c->rolling | c->rolling >> ROLL_PAD_SHIFT;
    double rolled = ROLL_COUNTS_A_SECOND * elapsed_s;
    c->right += rolled * (!!(rolling & ROLL_RIGHT) - !!(rolling & ROLL_LEFT));
    c->up += rolled * (!!(rolling & ROLL_UP) - !!(rolling & ROLL_DOWN));

    int right = take_counts(&c->right), up = take_counts(&c->up);
    if (!right && !up && !c->wheel)
        return;
    g_autoptr(GString) step = g_string_new(NULL);
    g_string_printf(step, "mouse %d %d", right, up);
    if (c->wheel)
        g_string_append_printf(step, " %d", c->wheel);
    c->wheel = 0;
    lab_do(c->lab, step->str, NULL);
}

void controls_apply(controls *c)
{
    uint64_t now = lab_clock(c->lab);
    for (unsigned i = 0; i < lab_control_count(c->lab); i++) {
        button *b = &c->buttons[i];
        const lab_control *control = lab_control_at(c->lab, i);
        if (c->out_of_step && control->kind != LAB_SWITCHES) {
            b->free_clock = 0;
            if (!b->waiting && control->value != b->wanted)
                b->waiting = 1;
        }
        if (!b->waiting || now < b->free_clock)
            continue;
        lab_set_control(c->lab, i, b->wanted == b->waiting-- % 2);
        b->free_clock = now + (uint64_t)ceil(HOLD_S * lab_clock_hz(c->lab));
    }
    c->out_of_step = false;
    if (c->has_mouse)
        move_mouse(c);
}

void controls_time_changed(controls *c)
{
    c->out_of_step = true;
    c->moved_clock = lab_clock(c->lab);
}
