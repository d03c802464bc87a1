// Pin and clock constraints, from .xdc, .ucf, .qsf, .sdc, .tcl and .pcf files. They are only read.
#pragma once

#include "base/error.h"

typedef struct {
    const char *port; // interned, such as "led[3]"
    const char *pin;  // interned, in upper case, such as "W5"; NULL if this says something else
    double clock_hz;  // or 0
    bool pulled_up;
    source_pos pos;
} constraint;

// Whether a file is of a kind that can hold constraints.
bool constraints_is_file(const char *path);

// An array of constraint, in the file's order.
GArray *constraints_read(const char *path, GError **error);
