// The settings of one of Xilinx's generated cores: an .xci, as XML or as JSON, or an .xco.
#pragma once

#include "base/error.h"

// From a setting's name, in lower case, to its value. "core" is the generator, such as "clk_wiz".
GHashTable *core_settings_read(const char *path, GError **error);

// "" and 0 for a setting that is not there. Values compare in any letter case.
const char *core_text(GHashTable *settings, const char *format, ...) G_GNUC_PRINTF(2, 3);
double core_number(const char *text);
