// A peripheral as Platform Designer and Linux see it.
#include "base/pins.h"
#include "export/board/parts.h"
#include "project/text.h"

// Avalon's name for each bit of a signal; all of a word's bits share the first.
static const struct {
    binding_role role;
    unsigned bit;
    const char *name;
} ROLES[] = {
    {BIND_BUS_REQUEST, 0, "read"},
    {BIND_BUS_REQUEST, 1, "write"},
    {BIND_BUS_ADDRESS, 0, "address"},
    {BIND_BUS_WRITE_DATA, 0, "writedata"},
    {BIND_BUS_READ_DATA, 0, "readdata"},
    {BIND_BUS_WAIT, 0, "waitrequest"},
    {BIND_BUS_IRQ, 0, "irq"},
};

static const char *role_of(const wrapper *w, const pad *own)
{
    binding_bit select = w->bound->select;
    if (select.port >= 0 && w->links[select.port] == own->name)
        return select.inverted ? "chipselect_n" : "chipselect";
    for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++) {
        int signal = wrapper_find(w, ROLES[i].role, 0);
        if (signal < 0)
            continue;
        binding_bit bit = g_array_index(WRAPPER_SIGNAL(w, signal)->bits, binding_bit, ROLES[i].bit);
        if (bit.port >= 0 && w->links[bit.port] == own->name)
            return text_intern_printf("%s%s", ROLES[i].name, bit.inverted ? "_n" : "");
    }
    return text_matches("_n$", own->name) ? "byteenable_n" : "byteenable";
}

static unsigned width_of(const wrapper *w, binding_role role)
{
    int signal = wrapper_find(w, role, 0);
    return signal < 0 ? 0 : WRAPPER_SIGNAL(w, signal)->bits->len;
}

static void append_ports(GString *out, const wrapper *w)
{
    static const char *const DIRECTIONS[] = {"Input", "Output", "Bidir"};
    for (unsigned i = 0; i < w->pads->len; i++) {
        const pad *own = WRAPPER_PAD(w, i);
        const char *role = own->pins[0] ? text_intern_lower(own->name) : role_of(w, own);
        const char *interface = own->pins[0]                    ? "pins"
                                : g_str_has_prefix(role, "irq") ? "irq"
                                                                : "registers";
        g_string_append_printf(out, "add_interface_port %s %s %s %s %u\n", interface, own->name,
                               role, DIRECTIONS[own->direction], own->width);
    }
}

bool component_add(board_project *bp, const wrapper *w, GError **error)
{
    g_autoptr(GString) files = g_string_new(NULL);
    for (unsigned i = 0; i < bp->sources->len; i++) {
        const char *name = bp->sources->pdata[i];
        const char *kind = text_matches("\\.vhdl?$", name) ? "VHDL"
                           : text_matches("\\.sv$", name)  ? "SYSTEM_VERILOG"
                                                           : "VERILOG";
        g_string_append_printf(files, "add_fileset_file %s %s PATH %s\n", name, kind, name);
    }
    g_autoptr(GString) ports = g_string_new(NULL);
    append_ports(ports, w);
    bool has_irq = width_of(w, BIND_BUS_IRQ) > 0;
    bool waits = width_of(w, BIND_BUS_WAIT) > 0;
    unsigned data_bits = MAX(width_of(w, BIND_BUS_WRITE_DATA), width_of(w, BIND_BUS_READ_DATA));
    uint64_t span = (uint64_t)word_bytes(data_bits) << MIN(width_of(w, BIND_BUS_ADDRESS), 32);
    const char *pairs[] = {"FILES",     files->str,
                           "PORTS",     ports->str,
                           "HZ",        text_intern_printf("%.0f", w->clock.hz),
                           "BOARD_HZ",  text_intern_printf("%.0f", w->board->clock_hz),
                           "READ_WAIT", waits ? "0" : "1",
                           "HAS_IRQ",   has_irq ? "true" : "false",
                           "SPAN",      text_intern_printf("0x%" G_GINT64_MODIFIER "x", span),
                           "INTERRUPT", has_irq ? "\t\tinterrupts = <0 40 4>;\n" : "",
                           NULL};
    return board_project_add_template(bp, text_intern_printf("%s_hw.tcl", bp->name),
                                      "component.tcl", pairs, error) &&
           board_project_add_template(bp, text_intern_printf("%s.dtsi", bp->name), "component.dtsi",
                                      pairs, error);
}
