// Keeping a tool from writing anywhere but in one folder, with Linux's Landlock.
#pragma once

#include "base/error.h"

// Returns a descriptor of the rules, which the caller closes, or -1 if the kernel has no Landlock.
int confine_prepare(const char *folder);

// Binds this process and all that it starts. Safe between fork and exec.
bool confine_enter(int rules);
