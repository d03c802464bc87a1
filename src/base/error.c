#include "base/error.h"

#include "base/files.h"

#include <string.h>

GQuark porch_error_quark(void)
{
    return g_quark_from_static_string("porch-error");
}

bool error_set(GError **error, porch_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PORCH_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

static void append_excerpt(GString *message, source_pos pos)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(pos.file, &text, NULL, NULL))
        return;
    const char *start = text;
    for (uint32_t line = 1; start && line < pos.line; line++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (!start)
        return;
    size_t length = strcspn(start, "\r\n");
    g_autofree char *line = g_utf8_make_valid(start, (gssize)length);
    g_autofree char *before = g_utf8_make_valid(start, (gssize)MIN(length, pos.column - 1));
    g_string_append_printf(message, "\n    %s\n    ", files_skip_bom(line));
    for (const char *c = files_skip_bom(before); *c; c = g_utf8_next_char(c))
        g_string_append_c(message, *c == '\t' ? '\t' : ' ');
    g_string_append_c(message, '^');
}

bool error_at(GError **error, source_pos pos, const char *format, ...)
{
    g_autoptr(GString) message = g_string_new(NULL);
    if (pos.file && pos.line)
        g_string_printf(message, "%s:%u: ", pos.file, pos.line);
    else if (pos.file)
        g_string_printf(message, "%s: ", pos.file);

    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);

    if (pos.file && pos.line && pos.column)
        append_excerpt(message, pos);
    return error_set(error, PORCH_ERROR_DESIGN, "%s", message->str);
}

int error_exit_status(const GError *error)
{
    bool wrong_call = error->domain == G_OPTION_ERROR ||
                      (error->domain == PORCH_ERROR && error->code != PORCH_ERROR_DESIGN);
    return wrong_call ? 2 : 1;
}
