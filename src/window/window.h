// Playing a design in a window, in real time, with the tools to stop time and look inside it.
#pragma once

#include "lab/lab.h"

typedef struct {
    const char *design; // as the user named it; it is opened afresh for each reload
    const project_options *project_options;
    const char *script_path; // to play along, or NULL
    const char *record_path; // or NULL
    bool allow_software;
} window_options;

// Returns when the window is closed, or on SIGINT, SIGTERM or SIGHUP. False without an error means
// that the script or a device failed during play, which has been reported.
bool window_play(const window_options *options, GError **error);
