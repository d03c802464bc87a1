// The top of a board project: ports, nets, the clock and two instances.
#include "base/files.h"
#include "export/board/parts.h"
#include "export/output.h"
#include "project/text.h"

#define CODEC_CLOCK_HZ 12288000.0 // 256 times 48 kHz

typedef struct {
    bool is_vhdl;
    GString *ports, *nets, *body;
    GHashTable *declared;
} top_printer;

static const char *type_of(const top_printer *t, unsigned width)
{
    if (t->is_vhdl)
        return width > 1 ? text_intern_printf("std_logic_vector(%u downto 0)", width - 1)
                         : "std_logic";
    return width > 1 ? text_intern_printf("[%u:0] ", width - 1) : "";
}

static void add_port(top_printer *t, const char *name, pad_direction direction, unsigned width)
{
    static const char *const WORDS[][3] = {{"input ", "output", "inout "}, {"in", "out", "inout"}};
    if (t->ports->len)
        g_string_append(t->ports, t->is_vhdl ? ";\n" : ",\n");
    if (t->is_vhdl)
        g_string_append_printf(t->ports, "        %s : %s %s", name, WORDS[1][direction],
                               type_of(t, width));
    else
        g_string_append_printf(t->ports, "    %s wire %s%s", WORDS[0][direction], type_of(t, width),
                               name);
    g_hash_table_add(t->declared, (void *)name);
}

static void add_net(top_printer *t, const char *name, unsigned width)
{
    if (!g_hash_table_add(t->declared, (void *)name))
        return;
    if (t->is_vhdl)
        g_string_append_printf(t->nets, "    signal %s : %s;\n", name, type_of(t, width));
    else
        g_string_append_printf(t->nets, "    wire %s%s;\n", type_of(t, width), name);
}

static void add_assignment(top_printer *t, const char *to, const char *from, bool inverted)
{
    if (t->is_vhdl)
        g_string_append_printf(t->body, "    %s <= %s%s;\n", to, inverted ? "not " : "", from);
    else
        g_string_append_printf(t->body, "    assign %s = %s%s;\n", to, inverted ? "~" : "", from);
}

static void attach(const top_printer *t, GString *list, const char *formal, const char *actual)
{
    if (list->len)
        g_string_append(list, ",\n");
    if (t->is_vhdl)
        g_string_append_printf(list, "            %s => %s", formal, actual);
    else
        g_string_append_printf(list, "        .%s(%s)", formal, actual);
}

static void add_instance(top_printer *t, const char *module, const char *name,
                         const GString *generics, const GString *connections)
{
    bool has_generics = generics && generics->len;
    if (t->is_vhdl) {
        g_string_append_printf(t->body, "\n    %s : entity work.%s\n", name, module);
        if (has_generics)
            g_string_append_printf(t->body, "        generic map (\n%s)\n", generics->str);
        g_string_append_printf(t->body, "        port map (\n%s);\n", connections->str);
        return;
    }
    g_string_append_printf(t->body, "\n    %s ", module);
    if (has_generics)
        g_string_append_printf(t->body, "#(\n%s\n    ) ", generics->str);
    g_string_append_printf(t->body, "%s (\n%s\n    );\n", name, connections->str);
}

// The second half of a two-way pin is no port of its own.
static bool is_second_half(const netlist *n, unsigned port)
{
    return !NET_PORT(n, port)->is_input && purpose_port_twin(n, port) >= 0;
}

// An instance of a netlist that porch translates. The glue's ports are named as their nets. On an
// ASIC the core has one port more than the design.
static void add_translated(top_printer *t, const netlist *n, const char *module, const char *name,
                           const wrapper *w, bool is_core)
{
    g_autoptr(GString) connections = g_string_new(NULL);
    attach(t, connections, "clk", "clk");
    for (unsigned i = 0; i < n->ports->len; i++) {
        if (is_second_half(n, i))
            continue;
        const char *net = !is_core                    ? NET_PORT(n, i)->name
                          : i < w->design->ports->len ? w->links[i]
                                                      : "rst_n";
        g_autofree char *formal = export_port_name(w->language, n, i);
        add_net(t, net, net_width(n, NET_PORT(n, i)->node));
        attach(t, connections, formal, net);
    }
    add_instance(t, module, name, NULL, connections);
}

// VHDL minds whether a port is a vector, which a netlist does not say of a single bit.
static bool is_vhdl_vector(const char *source, const net_port *port, unsigned width)
{
    g_autofree char *name = g_regex_escape_string(port->name, -1);
    g_autofree char *pattern =
        g_strdup_printf("\\b%s\\b[^:;]*:\\s*(?:in|out|inout|buffer)\\s+\\w+\\s*(\\(?)", name);
    g_auto(GStrv) parts = width == 1 ? text_match(pattern, source) : NULL;
    return width > 1 || (parts && *parts[1]);
}

// Bit by bit, so that the port may be unsigned or signed as well, and numbered either way.
static void attach_vhdl_vector(const top_printer *t, GString *list, const net_port *port,
                               unsigned width, const char *net)
{
    for (unsigned bit = 0; bit < width; bit++)
        attach(t, list, text_intern_printf("%s(%d)", port->name, purpose_bit_number(port, bit)),
               width > 1 ? text_intern_printf("%s(%u)", net, bit) : net);
}

static bool add_own_core(top_printer *t, const wrapper *w, const project *p, GError **error)
{
    const netlist *n = w->design;
    g_autofree char *source = files_read_text(p->sources->pdata[p->sources->len - 1], error);
    if (!source)
        return false;
    g_autoptr(GString) generics = g_string_new(NULL);
    for (unsigned i = 0; i < p->generics->len; i++) {
        g_auto(GStrv) parts = g_strsplit(p->generics->pdata[i], "=", 2);
        if (parts[0] && parts[1])
            attach(t, generics, parts[0], parts[1]);
    }
    g_autoptr(GString) connections = g_string_new(NULL);
    if (n->clock_name)
        attach(t, connections, n->clock_name, "clk");
    for (unsigned i = 0; i < n->ports->len; i++) {
        const net_port *port = NET_PORT(n, i);
        unsigned width = net_width(n, port->node);
        if (is_second_half(n, i))
            continue;
        if (i && NET_PORT(n, i - 1)->name == port->name &&
            NET_PORT(n, i - 1)->is_input == port->is_input)
            return error_at(error, port->pos, "the port %s is too wide for a board", port->name);
        add_net(t, w->links[i], width);
        g_autofree char *formal = export_top_name(w->language, port->name);
        if (t->is_vhdl && is_vhdl_vector(source, port, width))
            attach_vhdl_vector(t, connections, port, width, w->links[i]);
        else
            attach(t, connections, t->is_vhdl ? port->name : formal, w->links[i]);
    }
    g_autofree char *module = export_top_name(w->language, p->top);
    add_instance(t, module, "core", generics, connections);
    return true;
}

static bool add_clock(top_printer *t, const wrapper *w, const clock_plan *plan, const char *output,
                      const char *locked, GError **error)
{
    g_autofree char *text = clock_text(plan, w->language, output, locked, error);
    add_net(t, output, 1);
    add_net(t, locked, 1);
    g_string_append(t->body, text ? text : "");
    return text != NULL;
}

static bool add_pads(top_printer *t, const wrapper *w, GError **error)
{
    add_port(t, "board_clk", PAD_IN, 1);
    if (!add_clock(t, w, &w->clock, "clk", "locked", error))
        return false;
    for (unsigned i = 0; i < w->pads->len; i++) {
        const pad *own = WRAPPER_PAD(w, i);
        add_port(t, own->name, own->direction, own->width);
        // Inverted, so that the DAC samples in the middle of each pixel.
        if (own->clock == PURPOSE_DAC_CLOCK)
            add_assignment(t, own->name, "clk", true);
        clock_plan plan;
        if (own->clock == PURPOSE_CODEC_CLOCK &&
            (!clock_choose(w->board, CODEC_CLOCK_HZ, &plan, error) ||
             !add_clock(t, w, &plan, own->name, "codec_locked", error)))
            return false;
    }
    if (w->has_bus) {
        add_port(t, "bus_clk", PAD_OUT, 1);
        add_port(t, "bus_reset", PAD_OUT, 1);
        add_assignment(t, "bus_clk", "clk", false);
    }
    return true;
}

static void add_asic_ports(top_printer *t)
{
    add_port(t, "ui_in", PAD_IN, 8);
    add_port(t, "uo_out", PAD_OUT, 8);
    add_port(t, "uio_in", PAD_IN, 8);
    add_port(t, "uio_out", PAD_OUT, 8);
    add_port(t, "uio_oe", PAD_OUT, 8);
    add_port(t, "ena", PAD_IN, 1);
    add_port(t, "clk", PAD_IN, 1);
    add_port(t, "rst_n", PAD_IN, 1);
}

char *top_text(const board_project *bp, const wrapper *w, const project *p, const netlist *glue,
               const netlist *core, GError **error)
{
    g_autoptr(GString) ports = g_string_new(NULL);
    g_autoptr(GString) nets = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    top_printer t = {w->language == EXPORT_VHDL, ports, nets, body, declared};
    if (w->is_asic)
        add_asic_ports(&t);
    else if (!add_pads(&t, w, error))
        return NULL;
    add_translated(&t, glue, text_intern_printf("%s_io", bp->top), "io", w, false);
    if (core)
        add_translated(&t, core, bp->name, "core", w, true);
    else if (!add_own_core(&t, w, p, error))
        return NULL;
    const char *pairs[] = {"STAMP", EXPORT_STAMP, "NAME",           bp->name,  "TOP",
                           bp->top, "BOARD",      bp->board->title, "PORTS",   ports->str,
                           "NETS",  nets->str,    "BODY",           body->str, NULL};
    return files_template(t.is_vhdl ? "board/top.vhd" : "board/top.v", pairs, error);
}
