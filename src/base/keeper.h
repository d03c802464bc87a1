// A small process that tidies up after porch, however porch ends: it sleeps on a pipe until porch
// closes the other end, on purpose or by dying. It leads a process group of its own, so Ctrl-C
// passes it by.
#pragma once

#include "base/error.h"

typedef struct {
    GPid pid; // also its process group; 0 when there is none
    int pipe;
} keeper;

// At the end it removes `folder` or, if that is NULL, kills all that joined its process group.
bool keeper_start(keeper *k, const char *folder, GError **error);

// Has it do its job now, and waits for that.
void keeper_finish(keeper *k);
