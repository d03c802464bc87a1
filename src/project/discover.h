// Finding the design in what the user pointed at: its language, top and sources.
#pragma once

#include "project/project.h"

// `path` is the project's folder or a file in it. What is already set in the project stays.
bool discover_design(project *p, const char *path, GError **error);
