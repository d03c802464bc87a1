// One version of a design, ready to play. A session may be opened on any thread.
#pragma once

#include "lab/player.h"
#include "window/controls.h"
#include "window/window.h"

typedef struct {
    project *project;
    lab *lab;
    script *script; // NULL if there is none
    player *player;
    controls *controls;
} session;

session *session_open(const window_options *options, GError **error);
void session_free(session *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(session, session_free)

// Leaves the rest of the script unplayed.
void session_drop_script(session *s);

// Sets the switches as those of the same names are in `older`.
void session_copy_switches(session *s, const session *older);
