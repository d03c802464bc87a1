// Telling what ports are for from the names that people usually give them.
#pragma once

#include "project/purpose.h"

// Gives a purpose to the ports that have none and whose names say what they are. With `loose`, also
// by the short and varied names of HDL projects, such as H, V and rgb.
void names_assign(purpose_map *map, bool loose);

// Whether a name says that its port is active low, as rst_n and nReset do.
bool names_is_active_low(const char *name);

// The frequency in a clock's name, such as CLOCK_50 or osc_12M; 0 if there is none.
double names_clock_hz(const char *name);
