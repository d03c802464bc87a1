// A module in VHDL-93: an entity, and an architecture with one clocked process. The top's ports are
// std_logic_vector, as boards' wrappers expect; everything within is unsigned.
#include "export/print.h"

#include "netlist/build.h"

#include <string.h>

static const char *type_of(rtl_printer *p, unsigned width, const char *vector)
{
    return width == 1 ? "std_logic" : rtl_text(p, "%s(%u downto 0)", vector, width - 1);
}

// Wires start at zero too, or numeric_std would warn of undefined operands at time zero.
static const char *with_initial(rtl_printer *p, const rtl_value *value)
{
    const char *type = type_of(p, value->width, "unsigned");
    uint64_t initial = 0;
    if (value->source == RTL_REGISTER) {
        if (p->m->options->no_initial_values)
            return type;
        initial = NET_REG(p->m->n, net_at(p->m->n, value->node)->value)->initial;
    }
    bool is_zeros = !initial && value->width > 1;
    return rtl_text(p, "%s := %s", type,
                    is_zeros ? "(others => '0')" : vhdl_constant(p, value->width, initial));
}

static void print_ports(rtl_printer *p)
{
    const rtl_module *m = p->m;
    g_autoptr(GPtrArray) ports = g_ptr_array_new();
    if (m->is_clocked || !m->parent)
        g_ptr_array_add(ports, "clk : in std_logic");
    for (unsigned i = 0; i < m->pins->len; i++) {
        const rtl_pin *pin = &g_array_index(m->pins, rtl_pin, i);
        const char *direction = !pin->output ? "in" : pin->input ? "inout" : "out";
        g_ptr_array_add(ports, rtl_text(p, "%s : %s %s", pin->name, direction,
                                        type_of(p, pin->width, "std_logic_vector")));
    }
    for (unsigned i = 0; i < m->inputs->len; i++) {
        const rtl_value *value = m->inputs->pdata[i];
        g_ptr_array_add(
            ports, rtl_text(p, "%s : in %s", value->port, type_of(p, value->width, "unsigned")));
    }
    for (unsigned i = 0; i < m->outputs->len; i++) {
        const rtl_value *value = m->outputs->pdata[i];
        g_ptr_array_add(ports, rtl_text(p, "%s : out %s", value->port, with_initial(p, value)));
    }
    if (!ports->len)
        return;
    rtl_line(p->out, 1, "port (");
    rtl_list(p->out, 2, ports, ";");
    rtl_line(p->out, 1, ");");
}

static void print_contents(rtl_printer *p, const net_memory *memory)
{
    uint32_t count;
    uint64_t first = rtl_memory_run(memory, 0, &count);
    if (count == memory->depth) {
        rtl_line(p->out, 2, "others => %s", vhdl_literal(p, memory->width, first));
        return;
    }
    g_autoptr(GString) words = g_string_new(NULL);
    size_t word_length = strlen(vhdl_literal(p, memory->width, 0)) + 2;
    uint32_t per_line = 1U << (net_bits(88 / word_length) - 1);
    for (uint32_t i = 0; i < memory->depth; i++) {
        bool is_last = i + 1 == memory->depth;
        g_string_append_printf(words, "%s%s%s", words->len ? " " : "",
                               vhdl_literal(p, memory->width, memory->initial[i]),
                               is_last ? "" : ",");
        if (is_last || (i + 1) % per_line == 0) {
            rtl_line(p->out, 2, "%s", words->str);
            g_string_truncate(words, 0);
        }
    }
}

static void print_memory(rtl_printer *p, const rtl_memory *memory)
{
    rtl_line(p->out, 1, "type %s is array (0 to %u) of %s;", memory->type_name,
             memory->memory->depth - 1, type_of(p, memory->memory->width, "unsigned"));
    bool is_initialised = rtl_memory_is_initialised(p->m, memory);
    rtl_line(p->out, 1, "%s %s : %s%s", memory->writes->len ? "signal" : "constant", memory->name,
             memory->type_name, is_initialised ? " := (" : ";");
    if (is_initialised) {
        print_contents(p, memory->memory);
        rtl_line(p->out, 1, ");");
    }
    rtl_gap(p->out);
}

static void print_signals(rtl_printer *p, const GPtrArray *values)
{
    for (unsigned i = 0; i < values->len; i++) {
        const rtl_value *value = values->pdata[i];
        if (!value->is_output || value->port != value->name)
            rtl_line(p->out, 1, "signal %s : %s;", value->name, with_initial(p, value));
    }
}

static void print_declarations(rtl_printer *p)
{
    const rtl_module *m = p->m;
    for (unsigned i = 0; i < m->memories->len; i++)
        print_memory(p, m->memories->pdata[i]);
    print_signals(p, m->registers);
    for (unsigned i = 0; i < m->pins->len; i++) {
        const rtl_value *value = rtl_value_of(m, g_array_index(m->pins, rtl_pin, i).input);
        if (value && !value->is_pin)
            rtl_line(p->out, 1, "signal %s : %s;", value->name, with_initial(p, value));
    }
    print_signals(p, m->wires);
}

static void print_instance(rtl_printer *p, const rtl_module *child)
{
    g_autoptr(GPtrArray) connections = rtl_connections(p, child);
    rtl_gap(p->out);
    rtl_line(p->out, 1, "%s : entity work.%s%s", child->instance, child->name,
             connections->len ? " port map (" : ";");
    rtl_list(p->out, 2, connections, ",");
    if (connections->len)
        rtl_line(p->out, 1, ");");
}

static void print_assignment(rtl_printer *p, const rtl_step *step, unsigned level)
{
    const char *target = vhdl_value(p, step->target);
    const net_node *read = rtl_inlined(p->m, step->value);
    if (!read || !rtl_chooses(p->m->n, read)) {
        rtl_line(p->out, level, "%s <= %s;", target, vhdl_value(p, step->value));
        return;
    }
    const rtl_memory *memory = rtl_memory_of(p->m, read->value);
    rtl_line(p->out, level, "if %s then", vhdl_guard(p, memory->memory, read->in[0]));
    rtl_line(p->out, level + 1, "%s <= %s;", target, vhdl_word(p, memory, read->in[0]));
    rtl_line(p->out, level, "else");
    rtl_line(p->out, level + 1, "%s <= %s;", target, vhdl_constant(p, read->width, 0));
    rtl_line(p->out, level, "end if;");
}

static void print_write(rtl_printer *p, const rtl_memory *memory, const net_write *write)
{
    unsigned level = 3;
    if (!net_is_const(p->m->n, write->enable, NULL))
        rtl_line(p->out, level++, "if %s then", vhdl_condition(p, write->enable, false));
    if (rtl_needs_guard(p->m->n, memory->memory, write->address))
        rtl_line(p->out, level++, "if %s then", vhdl_guard(p, memory->memory, write->address));
    rtl_line(p->out, level, "%s <= %s;", vhdl_word(p, memory, write->address),
             vhdl_value(p, write->data));
    while (level > 3)
        rtl_line(p->out, --level, "end if;");
}

static void print_process(rtl_printer *p)
{
    static const rtl_process_syntax syntax = {
        .open_if = {"if ", " then"},
        .else_if = {"elsif ", " then"},
        .otherwise = "else",
        .end_if = "end if;",
        .condition = vhdl_condition,
        .assign = print_assignment,
        .write = print_write,
    };
    rtl_line(p->out, 1, "process (clk)");
    rtl_line(p->out, 1, "begin");
    rtl_line(p->out, 2, "if rising_edge(clk) then");
    rtl_print_process(p, &syntax, 3);
    rtl_line(p->out, 2, "end if;");
    rtl_line(p->out, 1, "end process;");
}

static void print_open_drain(rtl_printer *p, const rtl_pin *pin)
{
    const rtl_value *released = rtl_value_of(p->m, pin->output);
    for (unsigned bit = 0; bit < pin->width; bit++) {
        const char *index = pin->width == 1 ? "" : rtl_text(p, "(%u)", bit);
        if (released)
            rtl_line(p->out, 1, "%s%s <= 'Z' when %s%s = '1' else '0';", pin->name, index,
                     released->name, index);
        else
            rtl_line(p->out, 1, "%s%s <= '%c';", pin->name, index,
                     net_at(p->m->n, pin->output)->value >> bit & 1 ? 'Z' : '0');
    }
}

static void print_pin(rtl_printer *p, const rtl_pin *pin)
{
    const rtl_value *input = rtl_value_of(p->m, pin->input);
    if (input && !input->is_pin) {
        const char *level = rtl_text(p, pin->output ? "to_x01(%s)" : "%s", pin->name);
        rtl_line(p->out, 1, pin->width == 1 ? "%s <= %s;" : "%s <= unsigned(%s);", input->name,
                 level);
    }
    if (pin->output && input)
        print_open_drain(p, pin);
    else if (pin->output)
        rtl_line(p->out, 1, pin->width == 1 ? "%s <= %s;" : "%s <= std_logic_vector(%s);",
                 pin->name, vhdl_value(p, pin->output));
}

// A form feed stands where the entity's name goes.
void vhdl_print_body(GString *out, const rtl_module *m)
{
    g_auto(rtl_printer) p = rtl_printer_begin(out, m);
    print_ports(&p);
    g_string_append(out, "end entity;\n\narchitecture rtl of \f is\n");
    print_declarations(&p);
    rtl_close(out, "begin");
    for (unsigned i = 0; i < m->wires->len; i++) {
        const rtl_value *value = m->wires->pdata[i];
        if (value->source == RTL_LOGIC)
            rtl_line(out, 1, "%s <= %s;", value->name, vhdl_logic(&p, value->node));
    }
    for (unsigned i = 0; i < m->children->len; i++)
        print_instance(&p, m->children->pdata[i]);
    rtl_gap(out);
    if (rtl_has_process(m))
        print_process(&p);
    rtl_gap(out);
    for (unsigned i = 0; i < m->outputs->len; i++) {
        const rtl_value *value = m->outputs->pdata[i];
        if (value->port != value->name)
            rtl_line(out, 1, "%s <= %s;", value->port, value->name);
    }
    for (unsigned i = 0; i < m->pins->len; i++)
        print_pin(&p, &g_array_index(m->pins, rtl_pin, i));
    rtl_close(out, "end architecture;");
}

void vhdl_print_module(GString *out, const rtl_module *m, const char *body, const char *package)
{
    g_auto(GStrv) halves = g_strsplit(body, "\f", 2);
    g_string_append(out,
                    "library ieee;\nuse ieee.std_logic_1164.all;\nuse ieee.numeric_std.all;\n");
    g_string_append_printf(out, "use work.%s.all;\n\nentity %s is\n%s%s%s", package, m->name,
                           halves[0], m->name, halves[1]);
}
