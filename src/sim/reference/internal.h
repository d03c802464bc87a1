// What the builders of references share.
#pragma once

#include "base/cache.h"
#include "base/tool.h"
#include "sim/reference/reference.h"

struct reference {
    const trace_layout *layout;
    char *name;
    scratch *own_folder; // if it has no HDL's folder to work in
    const char *folder;  // where its tools run
    char *prefix;        // a subfolder of its own, as "porch_a1B2c3/"
    GStrv argv;
    double build_seconds;

    tool_process *process;
    uint64_t clocks_fed, most_clocks;
};

// With no `hdl`, it gets a folder of its own.
reference *reference_begin(const trace_layout *layout, const reference_hdl *hdl, const char *tool,
                           GError **error);

// A file of the reference's own, relative to where its tools run, and absolute. Both are interned.
const char *reference_file(const reference *r, const char *name);
const char *reference_path(const reference *r, const char *name);

// Fills in templates/reference/NAME, writes it as the reference's file NAME and adds it to `key`,
// which may be NULL. Besides `pairs`, every template has @STIMULUS_WORDS@ and @RESPONSE_WORDS@.
bool reference_write(const reference *r, const char *name, const char *const *pairs, cache_key *key,
                     GError **error);

// Runs one step of the build, and empties `argv` for the next.
bool reference_build(const reference *r, GStrvBuilder *argv, GError **error);

// Moves a file of the reference's own from the cache, and to it.
bool reference_load(const reference *r, const cache_key *key, const char *name);
void reference_store(const reference *r, const cache_key *key, const char *name);

// Writes harness.v or harness.vhd: the design, between a stimulus and a response vector.
bool reference_write_harness(const reference *r, const reference_hdl *hdl, cache_key *key,
                             GError **error);

// Adds the HDL's defines as -D options, and then its files.
void reference_add_sources(GStrvBuilder *argv, const reference_hdl *hdl);
