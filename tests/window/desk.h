// A desk for tests of the window: a private X server, porch running on it in a scratch folder,
// real key presses and clicks, and the pixels on the screen.
#pragma once

#include "base/scratch.h"
#include "support/support.h"

#include <gio/gio.h>

typedef struct {
    int x, y, width, height;
} desk_box;

typedef struct {
    scratch *folder; // porch's working directory
    GSubprocessLauncher *launcher;
    GSubprocess *server, *porch;
    char *window; // its id
} desk;

// For cmocka_unit_test_setup_teardown; the state is a desk.
int desk_set_up(void **state);
int desk_tear_down(void **state);
#define desk_test(function) cmocka_unit_test_setup_teardown(function, desk_set_up, desk_tear_down)

// Starts `porch run` with these arguments, and waits for its window.
#define DESK_RUN(d, ...) desk_run(d, (const char *[]){__VA_ARGS__, NULL})
void desk_run(desk *d, const char *const *arguments);

// Sends porch a signal unless it is 0, and returns its exit status.
int desk_end(desk *d, int signal);

// Runs xdotool with the words of a command.
void desk_do(desk *d, const char *format, ...) G_GNUC_PRINTF(2, 3);

// At a point of the screen.
void desk_click(desk *d, int x, int y);

desk_box desk_window(desk *d);
bool desk_title_has(desk *d, const char *part);

// The box round all pixels of a colour that lie in a box, or anywhere if that is NULL. It is empty
// if there are none.
desk_box desk_find(desk *d, uint32_t colour, const desk_box *within);

// Whether a file in the folder has some text. "err" has porch's messages.
bool desk_file_has(desk *d, const char *name, const char *part);

// However loaded the machine, a test waits for what it needs, and fails only after a long time.
#define DESK_AWAIT(d, condition)                                                                   \
    for (int64_t since_us = g_get_monotonic_time(); !(condition);)                                 \
    desk_nap(d, since_us, #condition)
void desk_nap(desk *d, int64_t since_us, const char *awaited);
