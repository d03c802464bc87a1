// Scripts: one step a line, and # comments. This module splits them into steps and reads the
// words; lab/player.h gives them their meaning.
#pragma once

#include "base/error.h"

typedef struct {
    GStrv words; // at least one; quotes are removed, and escapes within them resolved
    source_pos pos;
} script_step;

typedef struct {
    GArray *steps; // of script_step
} script;

script *script_read(const char *path, GError **error);

// `path` is for messages and for finding the files that steps name. It may be NULL.
script *script_parse(const char *text, const char *path, GError **error);

void script_free(script *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(script, script_free)

// `word` as a script must spell it. The caller frees it.
char *script_quote(const char *word);

// A decimal, 0x or 0b number, with an optional minus sign, that fits `width` bits signed or
// unsigned. A negative one comes back in two's complement, extended to 64 bits.
bool script_number(const char *word, unsigned width, source_pos pos, uint64_t *value,
                   GError **error);

// A number from `least` to `most`, which may have a fraction.
bool script_real(const char *word, double least, double most, source_pos pos, double *value,
                 GError **error);
