// Reading the Tcl of constraint and project files without running it. The reader knows variables,
// foreach and lists, which is how people write pin tables; any other command is only reported.
#pragma once

#include "base/error.h"

// `words` has the command's name first, and `count` is at least 1.
typedef bool (*tcl_visitor)(char **words, unsigned count, source_pos pos, void *data,
                            GError **error);

bool tcl_read(const char *path, tcl_visitor visit, void *data, GError **error);

// The word after an option such as "-name", or NULL.
const char *tcl_option(char **words, const char *option);

// The items of a list such as "a {b c} d".
GStrv tcl_split_list(const char *list);
