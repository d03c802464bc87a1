// The devices that a board can have, and what the lab offers them.
#include "lab/core.h"
#include "lab/device_codesign.h"
#include "lab/device_wires.h"

const device_kind *const device_kinds[] = {
    &device_monitor,   //
    &device_leds,      //
    &device_seg7,      //
    &device_codec,     // before the speaker: a board with both is heard through it
    &device_speaker,   //
    &device_keyboard,  //
    &device_mouse,     //
    &device_gamepad,   //
    &device_uart,      //
    &device_processor, //
    NULL,
};

pin_channel *device_pins(lab *l, binding_role role, unsigned nth, const binding_signal **signal)
{
    for (unsigned i = 0; i < l->binding->signals->len; i++) {
        if (LAB_SIGNAL(l, i)->role != role || nth-- > 0)
            continue;
        if (signal)
            *signal = LAB_SIGNAL(l, i);
        return &l->pins->channels[i];
    }
    return NULL;
}

const lab_options *device_lab_options(const lab *l)
{
    return &l->options;
}

void *device_find(const lab *l, const device_kind *kind)
{
    for (unsigned i = 0; i < l->devices->len; i++) {
        if (LAB_DEVICE(l, i)->kind == kind)
            return LAB_DEVICE(l, i)->device;
    }
    return NULL;
}

void device_add_control(lab *l, lab_control control, unsigned id)
{
    // The device that is being attached will be the next in the list.
    lab_wired_control wired = {.about = control, .signal = -1, .device = l->devices->len, .id = id};
    g_array_append_val(l->controls, wired);
}
