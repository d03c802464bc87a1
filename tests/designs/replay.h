// Long random games on the full frames of porch's engine.
//
// A test steps a game's rules natively, which is quick, and writes down as a script what it pressed
// and what each frame must then show. porch plays the script, pixel by pixel.
#pragma once

#include <porch/colour.h>

#include <glib.h>

enum { REPLAY_FRAMES = 1000, REPLAY_RANDOM_STEPS = 1000000 };

// A player who changes a button now and then.
bool replay_fidget(GRand *random, bool held);

void replay_hold(GString *script, const char *port, bool held);
void replay_next_frame(GString *script);
void replay_expect_pixel(GString *script, int x, int y, colour expected);
void replay_expect_signal(GString *script, const char *name, unsigned expected);

// Fails unless the built-in design passes the script.
void replay_run(const char *design, const GString *script);
