// An output file that is written bit by bit. It grows in a scratch folder and appears whole or not
// at all, however porch ends.
#pragma once

#include "base/scratch.h"

typedef struct {
    char *destination;
    char *path; // where to write; it has the destination's extension
    scratch *scratch;
} draft;

// Fails at once if the destination could not be written, rather than after a long run.
draft *draft_new(const char *destination, GError **error);
bool draft_can_write(const char *destination, GError **error);

bool draft_publish(const draft *d, GError **error);

void draft_free(draft *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(draft, draft_free)
