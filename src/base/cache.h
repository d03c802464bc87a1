// Results that are slow to make, kept by content under $XDG_CACHE_HOME/porch. Entries carry a
// checksum and appear atomically, so a damaged entry is a miss and processes can share the cache.
// It is bounded: the entries used longest ago go first.
#pragma once

#include <glib.h>

typedef struct cache_key cache_key;

// A key that already holds the kind of entry and the identity of this build of porch.
cache_key *cache_key_new(const char *kind);
void cache_key_add(cache_key *key, const void *data, size_t size);
void cache_key_add_text(cache_key *key, const char *text); // NULL differs from ""
void cache_key_add_file(cache_key *key, const char *path); // its content, or that it is missing
void cache_key_add_cpu(cache_key *key);
void cache_key_free(cache_key *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cache_key, cache_key_free)

// NULL on a miss.
GBytes *cache_load(const cache_key *key);

// A cache that cannot be written only costs time, so this never fails.
void cache_store(const cache_key *key, GBytes *content);
