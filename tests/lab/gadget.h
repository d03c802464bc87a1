// The test design with one of every device, on a board.
#pragma once

#include "lab/player.h"
#include "support/support.h"

#define GADGET "tests/lab/designs/gadget"
enum {
    GADGET_LINE = 80,
    GADGET_FRAME = 70 * GADGET_LINE,
    GADGET_FIRST_FRAME = 63 * GADGET_LINE + 1
};

// A group's set-up and tear-down, which import the design once.
int gadget_import(void **state);
int gadget_release(void **state);

// On the interpreter, which starts quickest.
lab *gadget_open(void **state, lab_options options);

// Plays a script to its end. Returns the error's message, or "". The caller frees it.
char *gadget_play(lab *l, const char *text);

#define assert_plays(l, text)                                                                      \
    do {                                                                                           \
        g_autofree char *failure = gadget_play(l, text);                                           \
        assert_string_equal(failure, "");                                                          \
    } while (0)

// A digest of all that the lab shows: time, signals, controls, picture and lights.
char *gadget_digest(lab *l);

// The number of the first line of the design's source that holds `text`.
uint32_t gadget_line_of(const char *path, const char *text);
