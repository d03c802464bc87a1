// Memory that is freed all at once, for a tree or for one run of the machine.
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *blocks;
    char *next;
    size_t left;  // bytes in the current block
    size_t total; // bytes handed out
} c_arena;

// Zeroed. An arena starts as all zeros.
void *c_arena_take(c_arena *arena, size_t size);
char *c_arena_copy(c_arena *arena, const char *text);
void c_arena_clear(c_arena *arena);

#define C_NEW(arena, type, count) ((type *)c_arena_take(arena, sizeof(type) * (count)))
