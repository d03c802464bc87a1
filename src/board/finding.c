#include "board/finding.h"

static void clear_finding(void *f)
{
    g_free(((finding *)f)->message);
}

GArray *findings_new(void)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(finding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

finding *findings_add(GArray *findings, const char *id, finding_level level, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding f = {.id = id, .level = level, .message = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(findings, f);
    return &g_array_index(findings, finding, findings->len - 1);
}

const char *finding_level_name(finding_level level)
{
    return level == FINDING_ERROR ? "error" : "warning";
}

char *finding_describe(const finding *f, const char *subject)
{
    g_autofree char *place =
        f->pos.file ? g_strdup_printf("%s:%u", f->pos.file, f->pos.line) : g_strdup(subject);
    return g_strdup_printf("%s: %s: %s [%s]", place, finding_level_name(f->level), f->message,
                           f->id);
}
