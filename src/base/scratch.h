// A private temporary folder. It goes, with all in it, when freed and also when porch is killed.
#pragma once

#include "base/keeper.h"

typedef struct {
    char *folder;
    keeper remover;
} scratch;

scratch *scratch_new(GError **error);
void scratch_free(scratch *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scratch, scratch_free)

// The path of `name` in the folder. The caller frees it.
char *scratch_path(const scratch *s, const char *name);
