// A module in Verilog-2001: ports, state, wires, instances, and one clocked block.
#include "export/names.h"
#include "export/print.h"

#include "netlist/build.h"

enum {
    LINE_FILL = 56,     // characters of words, after which a line of them ends
    SHORTEST_LOOP = 32, // equal words that are worth a loop
    LONGEST_LOOP = 256, // Yosys is slow on long loops, and Quartus gives up on them
};

static const char *declared(rtl_printer *p, const char *kind, unsigned width, const char *name)
{
    return width == 1 ? rtl_text(p, "%s %s", kind, name)
                      : rtl_text(p, "%s [%u:0] %s", kind, width - 1, name);
}

static const char *declared_value(rtl_printer *p, const rtl_value *value)
{
    return declared(p, value->source == RTL_REGISTER ? "reg" : "wire", value->width, value->name);
}

static void print_ports(rtl_printer *p)
{
    const rtl_module *m = p->m;
    g_autoptr(GPtrArray) ports = g_ptr_array_new();
    if (m->is_clocked || !m->parent)
        g_ptr_array_add(ports, "input wire clk");
    for (unsigned i = 0; i < m->pins->len; i++) {
        const rtl_pin *pin = &g_array_index(m->pins, rtl_pin, i);
        const char *direction = !pin->output ? "input" : pin->input ? "inout" : "output";
        g_ptr_array_add(
            ports, rtl_text(p, "%s %s", direction, declared(p, "wire", pin->width, pin->name)));
    }
    for (unsigned i = 0; i < m->inputs->len; i++)
        g_ptr_array_add(ports, rtl_text(p, "input %s", declared_value(p, m->inputs->pdata[i])));
    for (unsigned i = 0; i < m->outputs->len; i++)
        g_ptr_array_add(ports, rtl_text(p, "output %s", declared_value(p, m->outputs->pdata[i])));
    rtl_list(p->out, 1, ports, ",");
    rtl_line(p->out, 0, ");");
}

// Many small initial blocks, because Yosys's time grows with the square of a block's length.
static void print_contents(rtl_printer *p, const rtl_memory *memory, bool *has_loop)
{
    const net_memory *words = memory->memory;
    const char *i = p->m->loop_name;
    for (uint32_t first = 0, count; first < words->depth; first += count) {
        uint64_t word = rtl_memory_run(words, first, &count);
        if (count >= SHORTEST_LOOP) {
            count = MIN(count, LONGEST_LOOP);
            if (!*has_loop)
                rtl_line(p->out, 1, "integer %s;", i);
            *has_loop = true;
            rtl_line(p->out, 1, "initial for (%s = %u; %s < %u; %s = %s + 1) %s[%s] = %s;", i,
                     first, i, first + count, i, i, memory->name, i,
                     verilog_constant(p, words->width, word, true));
            continue;
        }
        g_autoptr(GString) line = g_string_new(NULL);
        for (count = 0; first + count < words->depth && line->len < LINE_FILL; count++) {
            word = words->initial ? words->initial[first + count] : 0;
            g_string_append_printf(line, " %s[%u] = %s;", memory->name, first + count,
                                   verilog_constant(p, words->width, word, true));
        }
        rtl_line(p->out, 1, "initial begin%s end", line->str);
    }
}

static void print_state(rtl_printer *p)
{
    const rtl_module *m = p->m;
    for (unsigned i = 0; i < m->registers->len; i++) {
        const rtl_value *value = m->registers->pdata[i];
        if (!value->is_output)
            rtl_line(p->out, 1, "%s;", declared_value(p, value));
    }
    // Not in the declarations, where recent linters take an initial value for a mistake.
    for (unsigned i = 0; !m->options->no_initial_values && i < m->registers->len; i++) {
        const rtl_value *value = m->registers->pdata[i];
        const net_register *reg = NET_REG(m->n, net_at(m->n, value->node)->value);
        rtl_line(p->out, 1, "initial %s = %s;", value->name,
                 verilog_constant(p, value->width, reg->initial, false));
    }
    bool has_loop = false;
    for (unsigned i = 0; i < m->memories->len; i++) {
        const rtl_memory *memory = m->memories->pdata[i];
        rtl_gap(p->out);
        rtl_line(p->out, 1, "%s [0:%u];", declared(p, "reg", memory->memory->width, memory->name),
                 memory->memory->depth - 1);
        if (rtl_memory_is_initialised(m, memory))
            print_contents(p, memory, &has_loop);
    }
}

static void print_wires(rtl_printer *p)
{
    const rtl_module *m = p->m;
    for (unsigned i = 0; i < m->pins->len; i++) {
        const rtl_pin *pin = &g_array_index(m->pins, rtl_pin, i);
        const rtl_value *input = rtl_value_of(m, pin->input);
        if (input && !input->is_pin)
            rtl_line(p->out, 1, "%s = %s;", declared_value(p, input), pin->name);
    }
    for (unsigned i = 0; i < m->wires->len; i++) {
        const rtl_value *value = m->wires->pdata[i];
        if (value->source == RTL_LOGIC)
            rtl_line(p->out, 1, "%s = %s;",
                     value->is_output ? rtl_text(p, "assign %s", value->name)
                                      : declared_value(p, value),
                     verilog_logic(p, value->node));
        else if (!value->is_output)
            rtl_line(p->out, 1, "%s;", declared_value(p, value));
    }
}

static void print_instance(rtl_printer *p, const rtl_module *child)
{
    g_autoptr(GPtrArray) connections = rtl_connections(p, child);
    rtl_gap(p->out);
    rtl_line(p->out, 1, "%s %s (", child->name, child->instance);
    rtl_list(p->out, 2, connections, ",");
    rtl_line(p->out, 1, ");");
}

static void print_assignment(rtl_printer *p, const rtl_step *step, unsigned level)
{
    rtl_line(p->out, level, "%s <= %s;", verilog_value(p, step->target),
             verilog_value(p, step->value));
}

static void print_write(rtl_printer *p, const rtl_memory *memory, const net_write *write)
{
    unsigned level = 2;
    if (!net_is_const(p->m->n, write->enable, NULL))
        rtl_line(p->out, level++, "if (%s)", verilog_value(p, write->enable));
    if (rtl_needs_guard(p->m->n, memory->memory, write->address))
        rtl_line(p->out, level++, "if (%s)", verilog_guard(p, memory->memory, write->address));
    rtl_line(p->out, level, "%s <= %s;", verilog_word(p, memory, write->address),
             verilog_value(p, write->data));
}

static void print_process(rtl_printer *p)
{
    static const rtl_process_syntax syntax = {
        .open_if = {"if (", ") begin"},
        .else_if = {"end else if (", ") begin"},
        .otherwise = "end else begin",
        .end_if = "end",
        .condition = verilog_condition,
        .assign = print_assignment,
        .write = print_write,
    };
    rtl_line(p->out, 1, "always @(posedge clk) begin");
    rtl_print_process(p, &syntax, 2);
    rtl_line(p->out, 1, "end");
}

static void print_pin(rtl_printer *p, const rtl_pin *pin)
{
    if (!pin->input) {
        rtl_line(p->out, 1, "assign %s = %s;", pin->name, verilog_value(p, pin->output));
        return;
    }
    const rtl_value *released = rtl_value_of(p->m, pin->output);
    for (unsigned bit = 0; bit < pin->width; bit++) {
        const char *wire = pin->width == 1 ? pin->name : rtl_text(p, "%s[%u]", pin->name, bit);
        uint64_t constant = net_at(p->m->n, pin->output)->value;
        rtl_line(p->out, 1, "assign %s = %s ? 1'bz : 1'b0;", wire,
                 released ? verilog_bits(p, released, bit, 1)
                          : verilog_constant(p, 1, constant >> bit & 1, false));
    }
}

static void list_unread(rtl_printer *p, GString *list, const rtl_value *value)
{
    uint64_t unread = value && !value->is_output ? ~value->read_bits & net_mask(value->width) : 0;
    while (unread) {
        unsigned low = (unsigned)__builtin_ctzll(unread);
        unsigned end = low;
        while (end < NET_MAX_WIDTH && unread >> end & 1)
            end++;
        g_string_append_printf(list, ", %s", verilog_bits(p, value, low, end - low));
        unread &= ~net_mask(end);
    }
}

// The usual way to tell a linter that bits are left unread on purpose.
static void print_sink(rtl_printer *p)
{
    const rtl_module *m = p->m;
    g_autoptr(GString) list = g_string_new(m->is_clocked || m->parent ? "" : ", clk");
    for (unsigned i = 0; i < m->pins->len; i++)
        list_unread(p, list, rtl_value_of(m, g_array_index(m->pins, rtl_pin, i).input));
    const GPtrArray *groups[] = {m->inputs, m->registers, m->wires};
    for (size_t group = 0; group < G_N_ELEMENTS(groups); group++)
        for (unsigned i = 0; i < groups[group]->len; i++)
            list_unread(p, list, groups[group]->pdata[i]);
    for (unsigned i = 0; i < m->memories->len; i++) {
        const rtl_memory *memory = m->memories->pdata[i];
        if (!memory->is_read)
            g_string_append_printf(list, ", %s[0]", memory->name);
    }
    if (list->len)
        rtl_line(p->out, 1, "wire %s = &{1'b0%s};", m->sink_name, list->str);
}

void verilog_print_body(GString *out, const rtl_module *m)
{
    g_auto(rtl_printer) p = rtl_printer_begin(out, m);
    print_ports(&p);
    print_state(&p);
    rtl_gap(out);
    print_wires(&p);
    for (unsigned i = 0; i < m->children->len; i++)
        print_instance(&p, m->children->pdata[i]);
    rtl_gap(out);
    if (rtl_has_process(m))
        print_process(&p);
    rtl_gap(out);
    for (unsigned i = 0; i < m->pins->len; i++)
        if (g_array_index(m->pins, rtl_pin, i).output)
            print_pin(&p, &g_array_index(m->pins, rtl_pin, i));
    print_sink(&p);
    rtl_close(out, "endmodule");
}

void verilog_print_module(GString *out, const rtl_module *m, const char *body)
{
    bool has_cpp_word = false;
    for (uint32_t i = 0; !m->parent && i < m->n->ports->len; i++)
        has_cpp_word |= rtl_names_is_cpp_word(NET_PORT(m->n, i)->name);
    if (has_cpp_word)
        rtl_line(out, 0, "/* verilator lint_off SYMRSVDWORD */ // a port's name is a word of C++");
    g_string_append_printf(out, "module %s (\n%s", m->name, body);
}
