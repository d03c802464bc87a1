// The arrays that PORCH_ROM declares. `array` is one of a unit's `roms`.
#pragma once

#include "import/c/ast.h"
#include "import/memory/memory.h"

// The caller owns what these return.
char *c_rom_path(const c_unit *unit, const c_node *array);
memory_image *c_rom_load(const c_unit *unit, const c_node *array, GError **error);
