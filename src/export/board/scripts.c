// Constraints, and the script that each vendor's tool needs. All names in them are plain.
#include "export/board/parts.h"
#include "project/text.h"

typedef void (*pin_printer)(GString *out, const char *port, const board_pin *pin, bool pulled_up);

static void print_xdc(GString *out, const char *port, const board_pin *pin, bool pulled_up)
{
    g_string_append_printf(out,
                           "set_property -dict {PACKAGE_PIN %s IOSTANDARD %s%s} [get_ports {%s}]\n",
                           pin->pin, pin->standard, pulled_up ? " PULLUP true" : "", port);
}

static void print_ucf(GString *out, const char *port, const board_pin *pin, bool pulled_up)
{
    g_autofree char *name = g_strdelimit(g_strdelimit(g_strdup(port), "[", '<'), "]", '>');
    g_string_append_printf(out, "NET \"%s\" LOC = \"%s\" | IOSTANDARD = %s%s;\n", name, pin->pin,
                           pin->standard, pulled_up ? " | PULLUP" : "");
}

static void print_qsf(GString *out, const char *port, const board_pin *pin, bool pulled_up)
{
    g_string_append_printf(out, "set_location_assignment PIN_%s -to %s\n", pin->pin, port);
    g_string_append_printf(out, "set_instance_assignment -name IO_STANDARD \"%s\" -to %s\n",
                           pin->standard, port);
    if (pulled_up)
        g_string_append_printf(
            out, "set_instance_assignment -name WEAK_PULL_UP_RESISTOR ON -to %s\n", port);
}

static void print_pcf(GString *out, const char *port, const board_pin *pin, bool pulled_up)
{
    g_string_append_printf(out, "set_io %s%s %s\n", pulled_up ? "-pullup yes " : "", port,
                           pin->pin);
}

static char *pin_lines(const wrapper *w, pin_printer print)
{
    GString *out = g_string_new(NULL);
    if (w)
        print(out, "board_clk", board_file_pin_for(w->board, PURPOSE_CLOCK, 0, 0), false);
    for (unsigned i = 0; w && i < w->pads->len; i++) {
        const pad *own = WRAPPER_PAD(w, i);
        for (unsigned bit = 0; bit < own->width; bit++) {
            const char *port =
                own->width > 1 ? text_intern_printf("%s[%u]", own->name, bit) : own->name;
            if (own->pins[bit])
                print(out, port, own->pins[bit], own->pulled_up);
            else
                g_string_append_printf(out, "set_instance_assignment -name VIRTUAL_PIN ON -to %s\n",
                                       port);
        }
    }
    if (w && w->has_bus)
        g_string_append(out, "set_instance_assignment -name VIRTUAL_PIN ON -to bus_*\n");
    return g_string_free(out, FALSE);
}

// Each item that matches `pattern`, between `before` and `after`. Interned.
static const char *each(const GPtrArray *items, const char *pattern, const char *before,
                        const char *after)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned i = 0; items && i < items->len; i++) {
        if (text_matches(pattern, items->pdata[i]))
            g_string_append_printf(out, "%s%s%s", before, (const char *)items->pdata[i], after);
    }
    return g_intern_string(out->str);
}

static const char *all(const GPtrArray *items, const char *before, const char *after)
{
    return each(items, "", before, after);
}

// Does nothing for a design that brings its own.
static bool add_constraints(board_project *bp, const wrapper *w, const char *extension,
                            pin_printer print, GError **error)
{
    if (!w)
        return true;
    g_autofree char *pins = pin_lines(print ? w : NULL, print);
    const char *name = text_intern_printf("%s.%s", bp->name, extension);
    const char *pairs[] = {"PINS",      pins,
                           "PERIOD_NS", text_intern_printf("%.3f", 1e9 / bp->board->clock_hz),
                           "MHZ",       text_intern_printf("%g", bp->board->clock_hz / 1e6),
                           NULL};
    g_ptr_array_add(bp->constraints, (void *)name);
    return board_project_add_template(bp, name, text_intern_printf("constraints.%s", extension),
                                      pairs, error);
}

static bool add_vivado(board_project *bp, const wrapper *w, GError **error)
{
    if (!add_constraints(bp, w, "xdc", print_xdc, error))
        return false;
    const char *pairs[] = {"SOURCES",     all(bp->sources, " ", ""),
                           "DATA",        each(bp->data, "\\.(mem|coe|xci)$", " ", ""),
                           "CONSTRAINTS", all(bp->constraints, " ", ""),
                           "INCLUDES",    all(bp->includes, " ", ""),
                           "DEFINES",     all(bp->defines, " ", ""),
                           NULL};
    return board_project_add_template(bp, "build.tcl", "vivado.tcl", pairs, error);
}

static bool add_ise(board_project *bp, const wrapper *w, GError **error)
{
    if (!add_constraints(bp, w, "ucf", print_ucf, error))
        return false;
    g_auto(GStrv) part = g_strsplit(bp->board->part, "-", 3);
    const char *pairs[] = {"FAMILY",      bp->board->family,
                           "DEVICE",      part[0],
                           "SPEED",       part[1],
                           "PACKAGE",     part[2],
                           "SOURCES",     all(bp->sources, " ", ""),
                           "DATA",        each(bp->data, "\\.xco$", " ", ""),
                           "CONSTRAINTS", all(bp->constraints, " ", ""),
                           "INCLUDES",    all(bp->includes, " ", ""),
                           "DEFINES",     all(bp->defines, " ", ""),
                           NULL};
    return board_project_add_template(bp, "build.tcl", "ise.tcl", pairs, error);
}

#define GLOBAL "set_global_assignment -name "

static bool add_quartus(board_project *bp, const wrapper *w, GError **error)
{
    if (!add_constraints(bp, w, "sdc", NULL, error))
        return false;
    g_autofree char *pins = pin_lines(w, print_qsf);
    g_autofree char *files =
        g_strconcat(each(bp->sources, "\\.vh?$", GLOBAL "VERILOG_FILE ", "\n"),
                    each(bp->sources, "\\.svh?$", GLOBAL "SYSTEMVERILOG_FILE ", "\n"),
                    each(bp->sources, "\\.vhdl?$", GLOBAL "VHDL_FILE ", "\n"),
                    each(bp->constraints, "\\.sdc$", GLOBAL "SDC_FILE ", "\n"),
                    each(bp->constraints, "\\.tcl$", "source ", "\n"),
                    all(bp->includes, GLOBAL "SEARCH_PATH ", "\n"),
                    all(bp->defines, GLOBAL "VERILOG_MACRO \"", "\"\n"), NULL);
    // A MAX 10 gives its memories their contents only in this mode.
    const char *settings = g_str_equal(bp->board->family, "MAX 10") ? GLOBAL
                               "INTERNAL_FLASH_UPDATE_MODE \"SINGLE IMAGE WITH ERAM\"\n"
                                                                    : "";
    const char *pairs[] = {
        "FAMILY", bp->board->family, "SETTINGS", settings, "FILES", files, "PINS", pins, NULL};
    return board_project_add_template(bp, text_intern_printf("%s.qsf", bp->name), "quartus.qsf",
                                      pairs, error) &&
           board_project_add_template(bp, text_intern_printf("%s.qpf", bp->name), "quartus.qpf",
                                      NULL, error) &&
           board_project_add_template(bp, "build.sh", "quartus.sh", NULL, error);
}

static bool add_icestorm(board_project *bp, const wrapper *w, GError **error)
{
    if (!add_constraints(bp, w, "pcf", print_pcf, error))
        return false;
    const char *vhdl = each(bp->sources, "\\.vhdl?$", " ", "");
    const char *verilog = each(bp->sources, "\\.s?vh?$", " ", "");
    g_autoptr(GString) read = g_string_new(NULL);
    if (*verilog)
        g_string_append_printf(read, "read_verilog -sv%s%s%s\n", all(bp->includes, " -I", ""),
                               all(bp->defines, " -D", ""), verilog);
    if (*vhdl)
        g_string_append_printf(read, "plugin -i ghdl\nghdl --std=08 -fsynopsys -frelaxed%s -e %s\n",
                               vhdl, bp->top);
    g_auto(GStrv) part = g_strsplit(bp->board->part, "-", 2);
    const char *pairs[] = {"READ",    read->str,
                           "DEVICE",  part[0],
                           "PACKAGE", part[1],
                           "PCF",     bp->constraints->pdata[0],
                           "MHZ",     text_intern_printf("%g", bp->clock_hz / 1e6),
                           "FLASH",   bp->board->flash,
                           NULL};
    return board_project_add_template(bp, "synthesis.ys", "icestorm.ys", pairs, error) &&
           board_project_add_template(bp, "build.sh", "icestorm.sh", pairs, error);
}

// A YAML string. Interned.
static const char *quoted(const char *text)
{
    g_autofree char *escaped = text_replace(text ? text : "", "[\"\\\\]", "\\\\\\0");
    g_autofree char *flat = text_replace(escaped, "[\\x00-\\x1f]", " ");
    return text_intern_printf("\"%s\"", flat);
}

// What is on a pin, such as "uo[3]" as info.yaml calls it; or NULL.
static const char *asic_label(const wrapper *w, const project *p, const char *key)
{
    if (!w)
        return p->labels ? g_hash_table_lookup(p->labels, key) : NULL;
    for (unsigned i = 0; i < w->pads->len; i++) {
        const pad *own = WRAPPER_PAD(w, i);
        for (unsigned bit = 0; bit < own->width; bit++) {
            g_autofree char *pin = text_replace(own->pins[bit]->pin, "_(in|out)", "");
            if (g_str_equal(pin, key))
                return own->width > 1 ? text_intern_printf("%s[%u]", own->name, bit) : own->name;
        }
    }
    return NULL;
}

static bool add_tinytapeout(board_project *bp, const wrapper *w, const project *p, GError **error)
{
    static const char *const GROUPS[] = {"ui", "uo", "uio"};
    g_autoptr(GString) pinout = g_string_new(NULL);
    for (unsigned i = 0; i < 24; i++) {
        const char *key = text_intern_printf("%s[%u]", GROUPS[i / 8], i % 8);
        g_string_append_printf(pinout, "  %s: %s\n", key, quoted(asic_label(w, p, key)));
    }
    g_autofree char *sources = text_replace(all(bp->sources, "    - \"", "\"\n"), "\"src/", "\"");
    g_autofree char *title = g_key_file_get_string(p->settings, "design", "title", NULL);
    g_autofree char *about = g_key_file_get_string(p->settings, "design", "description", NULL);
    const char *pairs[] = {
        "TITLE",       quoted(title ? title : bp->name),
        "DESCRIPTION", quoted(about ? about : bp->name),
        "LANGUAGE",    *each(bp->sources, "\\.vhdl?$", "", "") ? "VHDL" : "Verilog",
        "HZ",          text_intern_printf("%.0f", bp->clock_hz),
        "SOURCES",     sources,
        "PINOUT",      pinout->str,
        "ABOUT",       about ? about : bp->name,
        NULL};
    return board_project_add_template(bp, "info.yaml", "tinytapeout.yaml", pairs, error) &&
           board_project_add_template(bp, "docs/info.md", "tinytapeout.md", pairs, error);
}

bool scripts_add(board_project *bp, const wrapper *w, const project *p, GError **error)
{
    for (unsigned i = 0; bp->defines && i < bp->defines->len; i++) {
        if (!text_matches("^\\w+(=[\\w'.+-]*)?\\z", bp->defines->pdata[i]))
            return error_set(error, PORCH_ERROR_USAGE,
                             "the macro %s cannot be passed to the board's tools; define it in a "
                             "source file",
                             (const char *)bp->defines->pdata[i]);
    }
    const char *tools = bp->board->tools;
    return g_str_equal(tools, "vivado")     ? add_vivado(bp, w, error)
           : g_str_equal(tools, "ise")      ? add_ise(bp, w, error)
           : g_str_equal(tools, "quartus")  ? add_quartus(bp, w, error)
           : g_str_equal(tools, "icestorm") ? add_icestorm(bp, w, error)
                                            : add_tinytapeout(bp, w, p, error);
}
