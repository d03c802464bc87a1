// Seeded random designs in the C subset, free of undefined behaviour under -fwrapv.
#pragma once

#include <glib.h>

// Appends a design whose top is NAME_tick. All of its global names start with `name`.
void c_generate(GString *out, const char *name, guint32 seed);
