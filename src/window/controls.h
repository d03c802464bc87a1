// The player's hands on the board: the host's keys, pads and mouse become the lab's inputs.
// A button keeps each state for two frames of the design's time, however short the real press or
// slow the simulation, so that no press is lost. Controls belong to one lab.
#pragma once

#include "window/keymap.h"

typedef struct controls controls;

controls *controls_new(lab *l, GError **error);
void controls_free(controls *c);

const GArray *controls_keymap(const controls *c);

void controls_key(controls *c, SDL_Keysym key, bool down);
void controls_pad(controls *c, unsigned pad, SDL_GameControllerButton code, bool down);

// The pointer holds a button on the drawn board, until controls_pointer_up, or flips a switch.
void controls_pointer_down(controls *c, unsigned control, unsigned bit);
void controls_pointer_up(controls *c);

// The host's mouse, for a PS/2 mouse. `code` is SDL's number.
void controls_mouse_move(controls *c, int right, int down, int wheel_down);
void controls_mouse_button(controls *c, unsigned code, bool down);

// What to draw: the player's wish, where the lab has yet to follow it.
uint64_t controls_value(const controls *c, unsigned control);

// Gives the lab what is due. Call it before each run.
void controls_apply(controls *c);

// The lab has gone to another time, where other buttons may be down.
void controls_time_changed(controls *c);
