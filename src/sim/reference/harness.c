// The HDL that the simulators are given: the design's files, and a harness round its top that turns
// the ports into a stimulus and a response vector.
//
// An inout pin has a pull-up, and the harness pulls it low where the trace says that a device does.
// There the response reads 1, since nobody can see what the design drives.
#include "sim/reference/internal.h"

#include "base/files.h"

#include <string.h>

typedef struct {
    scratch *folder;
    GPtrArray *files;
} exported;

static void exported_free(void *data)
{
    exported *e = data;
    g_clear_pointer(&e->folder, scratch_free);
    g_ptr_array_unref(e->files);
    g_free(e);
}

void reference_hdl_free(reference_hdl *hdl)
{
    hdl->free_owner(hdl->owner);
    g_free(hdl);
}

// These passes help Verilator. Inferring enables and `opt -full` make it several times slower.
static bool optimise(const char *folder, GError **error)
{
    const char *script = "read_verilog design.v; hierarchy -auto-top; proc; flatten; tribuf; "
                         "opt -nodffe -nosdff; wreduce; splitnets -driver; opt_clean -purge; "
                         "write_verilog -noattr design.v";
    return tool_run_checked(&(tool_call){.argv = (const char *[]){"yosys", "-qp", script, NULL},
                                         .folder = folder,
                                         .confined = true},
                            error);
}

reference_hdl *reference_hdl_export(const netlist *design, export_language language, bool optimised,
                                    GError **error)
{
    exported *e = g_new(exported, 1);
    *e = (exported){scratch_new(error), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(e->files, g_strconcat("design.", export_extension(language), NULL));
    g_autoptr(reference_hdl) hdl = g_new(reference_hdl, 1);
    *hdl = (reference_hdl){
        .title = optimised                 ? "the export as Yosys optimises it"
                 : language == EXPORT_VHDL ? "the VHDL export"
                                           : "the Verilog export",
        .language = language,
        .is_export = true,
        .folder = e->folder ? e->folder->folder : NULL,
        .files = e->files,
        .top = net_name(design),
        .clock = "clk",
        .owner = e,
        .free_owner = exported_free,
    };
    if (!e->folder)
        return NULL;
    g_autofree char *path = scratch_path(e->folder, e->files->pdata[0]);
    g_autofree char *text = export_text(design, &(export_options){.language = language}, error);
    if (!text || !files_write(path, text, -1, error) ||
        (optimised && !optimise(hdl->folder, error)))
        return NULL;
    return g_steal_pointer(&hdl);
}

void reference_add_sources(GStrvBuilder *argv, const reference_hdl *hdl)
{
    for (unsigned i = 0; hdl->defines && i < hdl->defines->len; i++) {
        g_autofree char *option = g_strconcat("-D", hdl->defines->pdata[i], NULL);
        g_strv_builder_add(argv, option);
    }
    for (unsigned i = 0; i < hdl->files->len; i++) {
        g_autofree char *file = g_build_filename(".", hdl->files->pdata[i], NULL);
        g_strv_builder_add(argv, file);
    }
}

// What a harness says about the pins, in three places.
typedef struct {
    const trace_layout *layout;
    GString *wires, *statements;
    GString *connections;
} harness;

static unsigned width_of(const harness *h, uint32_t port)
{
    return net_width(h->layout->design, NET_PORT(h->layout->design, port)->node);
}

// Port N has the wire pN; an inout pin has only its output's.
static void add_verilog_wire(harness *h, uint32_t port)
{
    unsigned width = width_of(h, port);
    unsigned position = h->layout->positions[port];
    unsigned pull = h->layout->pull_positions[port];
    bool is_inout = h->layout->twins[port] >= 0;
    g_string_append_printf(h->wires, "    %s [%u:0] p%u;\n", is_inout ? "tri1" : "wire", width - 1,
                           port);
    if (NET_PORT(h->layout->design, port)->is_input) {
        g_string_append_printf(h->statements, "    assign p%u = stimulus[%u +: %u];\n", port,
                               position, width);
        return;
    }
    g_string_append_printf(h->statements, "    assign response[%u +: %u] = p%u", position, width,
                           port);
    if (is_inout)
        g_string_append_printf(h->statements, " | stimulus[%u +: %u]", pull, width);
    g_string_append(h->statements, ";\n");
    for (unsigned bit = 0; is_inout && bit < width; bit++)
        g_string_append_printf(h->statements, "    assign p%u[%u] = stimulus[%u] ? 1'b0 : 1'bz;\n",
                               port, bit, pull + bit);
}

static void add_vhdl_wire(harness *h, uint32_t port)
{
    unsigned width = width_of(h, port);
    unsigned low = h->layout->positions[port];
    unsigned pull = h->layout->pull_positions[port];
    bool is_inout = h->layout->twins[port] >= 0;
    g_string_append_printf(h->wires,
                           "    signal p%u : std_logic_vector(%u downto 0) := (others => '%c');\n",
                           port, width - 1, is_inout ? 'H' : '0');
    if (NET_PORT(h->layout->design, port)->is_input) {
        g_string_append_printf(h->statements, "    p%u <= stimulus(%u downto %u);\n", port,
                               low + width - 1, low);
        return;
    }
    g_string_append_printf(h->statements, "    response(%u downto %u) <= p%u", low + width - 1, low,
                           port);
    if (is_inout)
        g_string_append_printf(h->statements, " or stimulus(%u downto %u)", pull + width - 1, pull);
    g_string_append(h->statements, ";\n");
    for (unsigned bit = 0; is_inout && bit < width; bit++)
        g_string_append_printf(h->statements,
                               "    p%u(%u) <= '0' when stimulus(%u) = '1' else 'H';\n", port, bit,
                               pull + bit);
}

// Verilog leaves what nothing drives undefined.
static void fill_response(harness *h)
{
    const netlist *design = h->layout->design;
    unsigned next = 0;
    for (uint32_t i = 0; i <= design->ports->len; i++) {
        bool is_end = i == design->ports->len;
        if (!is_end && NET_PORT(design, i)->is_input)
            continue;
        unsigned position = is_end ? h->layout->response_words * 64 : h->layout->positions[i];
        if (position > next)
            g_string_append_printf(h->statements, "    assign response[%u:%u] = 0;\n", position - 1,
                                   next);
        next = is_end ? position : position + width_of(h, i);
    }
}

static bool has_wire(const harness *h, uint32_t port)
{
    return h->layout->twins[port] < 0 || !NET_PORT(h->layout->design, port)->is_input;
}

static void connect(harness *h, const reference_hdl *hdl, const char *port, const char *wire)
{
    g_string_append_printf(h->connections,
                           hdl->language == EXPORT_VHDL ? "%s\n        %s => %s"
                                                        : "%s\n        .%s(%s)",
                           h->connections->len ? "," : "", port, wire);
}

// In the user's Verilog, the ports that share a name are the pieces of one wide port, low first.
static void connect_port(harness *h, const reference_hdl *hdl, uint32_t port)
{
    const netlist *design = h->layout->design;
    const char *name = NET_PORT(design, port)->name;
    bool joins = !hdl->is_export && hdl->language == EXPORT_VERILOG;
    g_autoptr(GString) wire = g_string_new(NULL);
    for (uint32_t i = design->ports->len; i-- > 0;) {
        if (i != port && !(joins && NET_PORT(design, i)->name == name && has_wire(h, i)))
            continue;
        if (i < port)
            return;
        g_string_append_printf(wire, wire->len ? ", p%u" : "p%u", i);
    }
    if (strchr(wire->str, ','))
        g_string_append_c(g_string_prepend_c(wire, '{'), '}');
    if (hdl->language == EXPORT_VHDL && width_of(h, port) == 1)
        g_string_append(wire, "(0)");
    g_autofree char *spelled = joins ? export_top_name(hdl->language, name)
                                     : export_port_name(hdl->language, design, port);
    connect(h, hdl, spelled, wire->str);
}

static char *parameter_list(const reference_hdl *hdl)
{
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; hdl->generics && i < hdl->generics->len; i++) {
        g_auto(GStrv) parts = g_strsplit(hdl->generics->pdata[i], "=", 2);
        g_string_append_printf(list, hdl->language == EXPORT_VHDL ? "%s%s => %s" : "%s.%s(%s)",
                               i ? ", " : "", parts[0], parts[1] ? parts[1] : "");
    }
    if (list->len) {
        g_string_prepend(list, hdl->language == EXPORT_VHDL ? "generic map (" : "#(");
        g_string_append_c(list, ')');
    }
    return g_string_free(list, false);
}

bool reference_write_harness(const reference *r, const reference_hdl *hdl, cache_key *key,
                             GError **error)
{
    bool is_vhdl = hdl->language == EXPORT_VHDL;
    g_autoptr(GString) wires = g_string_new(NULL);
    g_autoptr(GString) statements = g_string_new(NULL);
    g_autoptr(GString) connections = g_string_new(NULL);
    harness h = {r->layout, wires, statements, connections};
    g_autofree char *clock = hdl->clock ? export_top_name(hdl->language, hdl->clock) : NULL;
    if (clock)
        connect(&h, hdl, clock, "clk");
    for (uint32_t port = 0; port < r->layout->design->ports->len; port++) {
        if (has_wire(&h, port)) {
            (is_vhdl ? add_vhdl_wire : add_verilog_wire)(&h, port);
            connect_port(&h, hdl, port);
        }
    }
    if (!is_vhdl)
        fill_response(&h);

    g_autofree char *top = export_top_name(hdl->language, hdl->top);
    g_autofree char *parameters = parameter_list(hdl);
    const char *const pairs[] = {
        "TOP",      top,          "PARAMETERS",    parameters,    "WIRES",
        wires->str, "STATEMENTS", statements->str, "CONNECTIONS", connections->str,
        NULL};
    return reference_write(r, is_vhdl ? "harness.vhd" : "harness.v", pairs, key, error);
}
