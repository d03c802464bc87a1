// Something that a real monitor or board would trip over.
#pragma once

#include "base/error.h"

typedef enum { FINDING_WARNING, FINDING_ERROR } finding_level;

typedef struct {
    const char *id; // a literal, such as "no-sync"
    finding_level level;
    char *message;  // what was measured, what was expected, and the likely cause
    source_pos pos; // where to look; the file is NULL when nothing tells
} finding;

// An empty array of `finding`, which owns the messages.
GArray *findings_new(void);

// The result is good until the next is added.
finding *findings_add(GArray *findings, const char *id, finding_level level, const char *format,
                      ...) G_GNUC_PRINTF(4, 5);

// "warning" or "error".
const char *finding_level_name(finding_level level);

// "file:line: level: message [id]", with `subject` where there is no position. The caller frees it.
char *finding_describe(const finding *f, const char *subject);
