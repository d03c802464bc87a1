// porch.ini: checked, and applied to the project.
#pragma once

#include "project/project.h"

// Reads the porch.ini in the project's folder, if there is one.
bool settings_load(project *p, GError **error);
