// Which of the host's keys and pad buttons work which of the board's controls: what porch.ini's
// [keys] and [pads] say, and for the rest, what their names suggest.
#pragma once

#include "lab/lab.h"

#include <SDL.h>

enum { KEYMAP_KEYBOARD = 0, KEYMAP_PADS = 4 };

typedef struct {
    unsigned source; // KEYMAP_KEYBOARD, or a pad's number from 1
    int code;        // an SDL_Keycode or an SDL_GameControllerButton
    bool needs_alt;  // so that typing on a PS/2 keyboard does not press the board's buttons
    unsigned control, bit;
    bool down; // for the keymap's user
} keymap_entry;

// An array of keymap_entry. Fails on a setting that names no control, key or pad button.
GArray *keymap_new(const lab *l, GError **error);

// The first key for a bit of a control, as the board prints it, or NULL. The caller frees it.
char *keymap_describe(const GArray *keymap, unsigned control, unsigned bit);

// The index of the control that scripts call by this name, in any letter case if none matches
// exactly.
bool keymap_find_control(const lab *l, const char *name, unsigned *index);

// False for the controls that the window works in other ways, such as a PS/2 keyboard's keys.
bool keymap_is_on_board(const lab_control *control);
