// Yosys's messages, in terms of the user's files.
#include "import/verilog/yosys.h"
#include "project/text.h"

#include <string.h>

static gboolean restore_name(const GMatchInfo *match, GString *out, void *data)
{
    g_autofree char *name = g_match_info_fetch(match, 0);
    const verilog_file *file = verilog_workspace_file(data, name);
    g_string_append(out, file ? file->path : name);
    return false;
}

void verilog_explain(const verilog_workspace *w, source_pos pos, const char *message,
                     GError **error)
{
    g_autoptr(GRegex) names = g_regex_new("s[0-9]+_[\\w.]*\\w", 0, 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(names, message, -1, 0, 0, restore_name, (void *)w, NULL);
    error_at(error, pos, "%s", text);
}
