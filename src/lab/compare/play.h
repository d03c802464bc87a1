// A design being played on its board, by a script or at random, with its pins written to a trace.
// Devices and a co-design's software take part, since the trace is of the design's own ports.
#pragma once

#include "lab/compare/monkey.h"
#include "lab/player.h"
#include "sim/reference/trace.h"

typedef struct {
    uint32_t seed;
    bool rough;         // see monkey.h
    const char *script; // a path; NULL for random play
    bool allow_software;
} play_options;

typedef struct {
    lab *lab;
    const trace_layout *layout;
    GArray *trace;         // from power-on; the owner may empty it at any time
    uint64_t reset_clocks; // before time zero

    monkey *monkey;
    script *script;
    player *player;
} play;

// With no layout, nothing is traced. The project, the design and the layout must outlive it.
play *play_new(const project *p, const netlist *design, const trace_layout *layout,
               const play_options *options, GError **error);
void play_free(play *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(play, play_free)

// Runs some clocks, and at most that many.
bool play_on(play *game, uint64_t most_clocks, GError **error);

// The frames so far. Where there is no video, or vsync stays away, time stands in for them.
uint64_t play_frames(const play *game);
