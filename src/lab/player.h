// Plays a script on a lab, a slice of time at a go, so that the caller can draw or record between.
#pragma once

#include "lab/lab.h"
#include "lab/script.h"

typedef struct player player;

typedef struct {
    bool update_frames;         // `expect frame` writes its picture instead of failing
    const char *failure_prefix; // a failed frame leaves PREFIX.expected.png, .actual.png and
                                // .difference.png; NULL for none
} player_options;

// Checks every step against the design before any runs. The lab and the script must outlive the
// player. With no script it is done at once; `options` may be NULL too.
player *player_new(lab *l, const script *s, const player_options *options, GError **error);
void player_free(player *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(player, player_free)

// As lab_run, taking each step at its exact clock; it may also return early where a wait ends.
// Once the script is done the design just runs on. With 0 clocks, it only takes the steps that are
// due. Fails at the first expectation that is not met, and with `no-sync`.
bool player_run(player *p, uint64_t clocks, GError **error);

bool player_done(const player *p);

// Runs to the script's end.
bool player_finish(player *p, GError **error);

// How much of the script's waiting is over, from 0 to 1.
double player_progress(const player *p);

// How many pictures `update_frames` has written.
unsigned player_updated(const player *p);
