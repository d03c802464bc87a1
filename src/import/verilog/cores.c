#include "import/verilog/cores.h"

#include <string.h>

char *verilog_core_name(const char *path)
{
    char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    if (g_str_has_suffix(name, "_bb"))
        name[strlen(name) - strlen("_bb")] = '\0';
    return name;
}

char *verilog_core_module(const char *path, GError **error)
{
    error_at(error, (source_pos){g_intern_string(path), 0, 0}, "porch has no model of this core");
    return NULL;
}
