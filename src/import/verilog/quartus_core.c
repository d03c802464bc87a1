// Quartus leaves all that its wizard was told in the comments of NAME_bb.v, a stub that students
// often commit without the real NAME.v:
//
//   // Retrieval info: CONSTANT: CLK0_DIVIDE_BY NUMERIC "2"
//   // Retrieval info: CONNECT: c0 0 0 0 0 @clk 0 0 1 0
//
// A connection is its target and then its source, each with a width and a first bit. A name with
// an @ is a port of the megafunction.
#include "base/files.h"
#include "import/verilog/cores.h"
#include "import/verilog/tokens.h"
#include "project/text.h"

#include <string.h>

enum { MAX_PORT_BITS = 1 << 16 };

typedef struct {
    GString *parameters, *body;
    GTree *widths; // from a port of the megafunction to the bits in use
    char *type;
} wizard;

static void read_constant(wizard *z, const char *line)
{
    g_auto(GStrv) match = text_match("Retrieval info: CONSTANT: (\\w+) (\\w+) \"(.*)\"", line);
    if (!match)
        return;
    bool is_number = text_same(match[2], "NUMERIC") && text_matches("^-?[0-9]+$", match[3]);
    g_autofree char *value =
        is_number ? g_strdup(match[3]) : verilog_quote(g_strdelimit(match[3], "\\", '/'));
    g_string_append_printf(z->parameters, "%s.%s(%s)", z->parameters->len ? ", " : "", match[1],
                           value);
    if (text_same(match[1], "LPM_TYPE") && text_matches("^\\w+$", match[3]) && !z->type)
        z->type = g_ascii_strdown(match[3], -1);
}

// `end` is a name, a width and a first bit. A width of 0 means a single wire.
static void append_end(wizard *z, char *const *end)
{
    unsigned width = (unsigned)MIN(g_ascii_strtoull(end[1], NULL, 10), MAX_PORT_BITS);
    unsigned low = (unsigned)MIN(g_ascii_strtoull(end[2], NULL, 10), MAX_PORT_BITS);
    if (g_str_equal(end[0], "GND") || g_str_equal(end[0], "VCC")) {
        g_string_append(z->body, *end[0] == 'G' ? "0" : "-1");
        return;
    }
    if (*end[0] == '@') {
        unsigned known = GPOINTER_TO_UINT(g_tree_lookup(z->widths, end[0] + 1));
        g_tree_insert(z->widths, g_strdup(end[0] + 1),
                      GUINT_TO_POINTER(MAX(known, low + MAX(width, 1))));
    }
    g_string_append_printf(z->body, "%s%s", *end[0] == '@' ? "porch_" : "",
                           end[0] + (*end[0] == '@'));
    if (width)
        g_string_append_printf(z->body, "[%u:%u]", low + width - 1, low);
}

static void read_connection(wizard *z, const char *line)
{
    g_auto(GStrv) match = text_match("Retrieval info: CONNECT: (@?\\w+) \\d+ \\d+ (\\d+) (\\d+) "
                                     "(@?\\w+) \\d+ \\d+ (\\d+) (\\d+)",
                                     line);
    if (!match)
        return;
    g_string_append(z->body, "assign ");
    append_end(z, match + 1);
    g_string_append(z->body, " = ");
    append_end(z, match + 4);
    g_string_append(z->body, ";\n");
}

static char *write_module(const wizard *z, const verilog_tokens *stub)
{
    g_autofree char *head =
        verilog_join(stub, verilog_find(stub, 0, "module"), verilog_find(stub, 0, "endmodule"));
    GString *out = g_string_new(head);
    g_autoptr(GString) connections = g_string_new(NULL);
    for (GTreeNode *node = g_tree_node_first(z->widths); node; node = g_tree_node_next(node)) {
        const char *port = g_tree_node_key(node);
        g_string_append_printf(out, "\nwire [%u:0] porch_%s;",
                               GPOINTER_TO_UINT(g_tree_node_value(node)) - 1, port);
        g_string_append_printf(connections, "%s.%s(porch_%s)", connections->len ? ", " : "", port,
                               port);
    }
    g_string_append_printf(out, "\n%s%s #(%s) part (%s);\nendmodule\n", z->body->str, z->type,
                           z->parameters->str, connections->str);
    return g_string_free(out, false);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return strcmp(a, b);
}

char *verilog_quartus_module(const char *path, GError **error)
{
    g_autofree char *text = files_read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GTree) widths = g_tree_new_full(compare_names, NULL, g_free, NULL);
    wizard z = {parameters, body, widths, NULL};
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (GStrv line = lines; *line; line++) {
        if (!strstr(*line, ": CON"))
            continue;
        read_constant(&z, *line);
        read_connection(&z, *line);
    }
    g_autofree char *type = z.type;
    if (!type || body->len == 0) {
        error_at(error, (source_pos){g_intern_string(path), 0, 0},
                 "this stub does not say what is inside it. Add the file without _bb in its name");
        return NULL;
    }
    g_autoptr(verilog_tokens) stub = verilog_tokens_new(text);
    return write_module(&z, stub);
}
