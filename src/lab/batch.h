// A run with no window: how long it lasts, and the summary of it.
#pragma once

#include "lab/player.h"

enum { BATCH_USUAL_FRAMES = 60 };

typedef struct {
    uint64_t frames; // the length of the run; 0 for as long as the script
    bool show_progress;
    // Called at the end of each frame, and at least once a second of the design's time. May be
    // NULL.
    bool (*after_slice)(lab *l, void *data, GError **error);
    void *data;
} batch_plan;

bool batch_run(lab *l, player *p, const batch_plan *plan, GError **error);

// The object that --json prints. The caller frees it.
char *batch_json(const lab *l, const GArray *findings);

// One line: the mode, and how long the run was. The caller frees it.
char *batch_summary(const lab *l);

// To standard error. A run that failed for want of a sync has already said so.
void batch_print_findings(const lab *l, const GArray *findings, bool with_no_sync);

// An option's count, from 1. With no `text`, `*count` stays as it is.
bool batch_read_count(const char *option, const char *text, uint64_t *count, GError **error);
