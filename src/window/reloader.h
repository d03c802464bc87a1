// Watches a design's files and, when one is saved, opens the design again on another thread. It
// works from GLib's default main context, which its user must iterate.
#pragma once

#include "window/session.h"

typedef struct reloader reloader;

// Gets a new session, which it then owns, or else an error.
typedef void reloader_done(session *fresh, const GError *error, void *data);

reloader *reloader_new(const window_options *options, reloader_done *done, void *data);

// Does not wait for a reload that is under way.
void reloader_free(reloader *r);

// Watches this session's files instead of those before.
void reloader_watch(reloader *r, const session *s);

// Reloads as if a file had been saved.
void reloader_request(reloader *r);

bool reloader_is_busy(const reloader *r);
