// Test results as JUnit XML.
#include "base/files.h"
#include "lab/suite.h"

#include <string.h>

#define RESULT(results, i) (&g_array_index(results, suite_result, i))

// XML has no way to write control characters, nor bytes that are no text.
static char *escape(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) clean = g_string_new(NULL);
    for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
        gunichar u = g_utf8_get_char(c);
        bool allowed = (u >= ' ' || u == '\n' || u == '\t') && u != 0xFFFE && u != 0xFFFF;
        g_string_append_unichar(clean, allowed ? u : '?');
    }
    return g_markup_escape_text(clean->str, -1);
}

static void append_counts(GString *xml, const GArray *results, unsigned from, unsigned to)
{
    unsigned failures = 0, errors = 0;
    double seconds = 0;
    for (const suite_result *r = RESULT(results, from); r < RESULT(results, to); r++) {
        failures += r->failure && !r->is_error;
        errors += r->failure && r->is_error;
        seconds += r->seconds;
    }
    g_string_append_printf(xml, " tests=\"%u\" failures=\"%u\" errors=\"%u\" time=\"%.3f\">\n",
                           to - from, failures, errors, seconds);
}

static void append_case(GString *xml, const suite_result *r)
{
    g_autofree char *design = escape(r->design), *name = escape(r->name);
    g_string_append_printf(xml, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\"%s>\n",
                           design, name, r->seconds, r->failure ? "" : "/");
    if (!r->failure)
        return;
    g_autofree char *text = escape(r->failure);
    const char *element = r->is_error ? "error" : "failure";
    g_string_append_printf(xml, "      <%s message=\"%.*s\">%s</%s>\n    </testcase>\n", element,
                           (int)strcspn(text, "\n"), text, text, element);
}

bool suite_write_junit(const GArray *results, const char *path, GError **error)
{
    g_autoptr(GString) xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"porch\"");
    append_counts(xml, results, 0, results->len);
    for (unsigned from = 0, to = 0; from < results->len; from = to) {
        const char *design = RESULT(results, from)->design;
        while (to < results->len && g_str_equal(RESULT(results, to)->design, design))
            to++;
        g_autofree char *name = escape(design);
        g_string_append_printf(xml, "  <testsuite name=\"%s\"", name);
        append_counts(xml, results, from, to);
        for (unsigned i = from; i < to; i++)
            append_case(xml, RESULT(results, i));
        g_string_append(xml, "  </testsuite>\n");
    }
    g_string_append(xml, "</testsuites>\n");
    return files_write(path, xml->str, (gssize)xml->len, error);
}

static void read_element(GMarkupParseContext *context, const char *element, const char **names,
                         const char **values, void *results, GError **error)
{
    (void)context;
    const char *design = NULL, *name = NULL, *time = NULL;
    if (g_str_equal(element, "testcase") &&
        g_markup_collect_attributes(element, names, values, error, G_MARKUP_COLLECT_STRING,
                                    "classname", &design, G_MARKUP_COLLECT_STRING, "name", &name,
                                    G_MARKUP_COLLECT_STRING, "time", &time,
                                    G_MARKUP_COLLECT_INVALID))
        suite_add(results, (suite_result){(char *)design, (char *)name,
                                          .seconds = g_ascii_strtod(time, NULL)});
}

static void read_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
                      GError **error)
{
    (void)error;
    GArray *results = data;
    const char *element = g_markup_parse_context_get_element(context);
    bool is_error = g_str_equal(element, "error");
    if (results->len == 0 || (!is_error && !g_str_equal(element, "failure")))
        return;
    suite_result *last = RESULT(results, results->len - 1);
    g_free(last->failure);
    last->failure = g_strndup(text, length);
    last->is_error = is_error;
}

bool suite_read_junit(const char *path, GArray *results, GError **error)
{
    const GMarkupParser parser = {.start_element = read_element, .text = read_text};
    g_autofree char *xml = files_read_text(path, error);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, results, NULL);
    return xml && g_markup_parse_context_parse(context, xml, -1, error) &&
           g_markup_parse_context_end_parse(context, error);
}
