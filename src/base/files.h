// Reading and writing whole files, and finding the ones that porch ships. Returned strings belong
// to the caller.
#pragma once

#include "base/error.h"

// A text file as valid UTF-8 without a byte order mark. Line ends are left as they are.
char *files_read_text(const char *path, GError **error);

const char *files_skip_bom(const char *text);

// Replaces `path` atomically, making its folder if need be, and leaves no part of a file behind
// however porch ends. A negative length means a C string.
bool files_write(const char *path, const void *data, gssize length, GError **error);

// As files_write, with the content of a file, which goes.
bool files_move(const char *from, const char *to, GError **error);

// Such as /dev/stdout or a pipe, which is written in place and never replaced.
bool files_is_special(const char *path);

// The names in a folder, sorted. Empty if it cannot be read.
GStrv files_list(const char *folder);

// The path of the running porch.
char *files_executable(void);

// The path of something porch ships, such as "designs/pong" or "include".
char *files_shared(const char *relative);

// A shipped file below templates/, with each @KEY@ replaced. `pairs` is key, value, ..., NULL.
// Values are inserted as they are and never scanned for keys.
char *files_template(const char *name, const char *const *pairs, GError **error);
