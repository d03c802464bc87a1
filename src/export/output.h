// Writing generated files into a user's folder without ever losing anything of theirs.
//
// A generated text carries EXPORT_STAMP somewhere, usually in a comment. Writing fills in the stamp
// with a checksum of the file, so a later run can tell porch's own untouched output from a file
// that somebody wrote or edited.
#pragma once

#include "base/error.h"

#define EXPORT_STAMP "Written by porch [0000000000000000]"

typedef struct {
    const char *name; // below the folder; may have folders of its own
    const char *text;
} export_file;

// Writes all of the files, or none if one is in the way: a file that is there already may be
// replaced only if its stamp is intact. A text with no stamp is therefore never replaced by
// another.
bool export_write_files(const char *folder, const export_file *files, size_t count, GError **error);
