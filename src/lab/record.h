// Recording a lab's inputs as a script that replays them at the same clocks.
#pragma once

#include "lab/lab.h"

// Starts recording; the lab must be at time zero. From then on the file is always a whole script
// that reaches the last frame run, so nothing is lost if porch is killed. After a rewind it holds
// only what led to the present.
bool record_start(lab *l, const char *path, GError **error);

// Ends the script at the present clock. Fails if any write did. lab_free also ends a recording.
bool record_finish(lab *l, GError **error);
