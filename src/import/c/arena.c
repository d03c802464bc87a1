#include "import/c/arena.h"

#include <string.h>

enum { BLOCK_BYTES = 64 * 1024, ALIGNMENT = 8 };

void *c_arena_take(c_arena *arena, size_t size)
{
    size = (size / ALIGNMENT + (size % ALIGNMENT || !size)) * ALIGNMENT;
    if (!arena->blocks)
        arena->blocks = g_ptr_array_new_with_free_func(g_free);
    if (size > arena->left) {
        arena->left = MAX(size, BLOCK_BYTES);
        arena->next = g_malloc0(arena->left);
        g_ptr_array_add(arena->blocks, arena->next);
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    arena->total += size;
    return memory;
}

char *c_arena_copy(c_arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(c_arena_take(arena, size), text, size);
}

void c_arena_clear(c_arena *arena)
{
    g_clear_pointer(&arena->blocks, g_ptr_array_unref);
}
