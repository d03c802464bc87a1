// Loading a shared library from bytes in memory, so that no file can change or vanish under it.
#pragma once

#include "base/error.h"

typedef struct library library;

library *library_open(GBytes *image, GError **error);

// NULL if the library has no such symbol.
void *library_symbol(library *lib, const char *name);

void library_free(library *lib);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(library, library_free)
