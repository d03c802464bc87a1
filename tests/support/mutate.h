// Seeded damage, for the tests that a reader gives a result or an error and never crashes.
#pragma once

#include <glib.h>

// How many rounds to run. PORCH_ROUNDS multiplies the usual number.
unsigned mutate_rounds(unsigned usual);

// From 0 to `limit` - 1.
unsigned mutate_below(GRand *rand, size_t limit);

// A copy of the bytes with one to three edits: bytes changed, lost, repeated or put in.
GString *mutate_copy(GRand *rand, const char *bytes, gssize size);

// Writes such a copy of `text` to `name` below `folder`. Returns the path.
char *mutate_write(GRand *rand, const char *folder, const char *name, const char *text,
                   gssize size);
