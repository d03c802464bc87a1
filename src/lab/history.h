// Going back in time, for a lab opened with `history`. The lab keeps snapshots and the inputs
// since, and replays from the nearest one, so any clock can be reached exactly. Memory is bounded:
// the snapshots thin out as they age, and the oldest go.
#pragma once

#include "lab/lab.h"

// The clocks between which history_seek can go. They are equal if the lab keeps no history.
uint64_t history_first_clock(const lab *l);
uint64_t history_last_clock(const lab *l);

// Puts the whole board, picture and controls included, as it was at `clock`, or as near as the
// history reaches. What followed stays within reach until the lab runs or an input changes.
void history_seek(lab *l, uint64_t clock);

// The same for the moment at which lab_frames became `frame`.
void history_seek_frame(lab *l, uint64_t frame);
