// A program that runs beside the test, to be stopped, with its scratch folders where the test sees
// them.
#pragma once

#include "base/scratch.h"
#include "support/support.h"

#include <sys/resource.h>

typedef struct {
    scratch *home; // its working directory
    char *tmp;     // its TMPDIR, below that, by which its processes are known
    GPid pid;
    int messages;            // our end of its standard error
    rlim_t file_limit_bytes; // for the next start; 0 for none
} child;

child *child_new(void);
void child_free(child *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(child, child_free)

// Starts a command line in a process group of its own, as a shell does. `porch` is the one under
// test. Its messages go to `child_wait`.
void child_start(child *c, const char *line);

// Waits for its end. Returns the exit status, or 128 plus the signal.
int child_wait(child *c, char **messages);

// Waits until it runs a program of this name.
void child_await_tool(const child *c, const char *name);

// Waits until its scratch folders hold a file of this name that is not empty.
void child_await_file(const child *c, const char *name);

// Waits until it has no process and no scratch folder left, and fails if that never comes.
void child_await_tidy(const child *c);

// The files below a folder of its working directory, with a space after each.
char *child_files(const child *c, const char *folder);
