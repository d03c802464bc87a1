// The design's top: NAME_out NAME_tick(NAME *r, NAME_in in), its ports, and NAME_power_on.
#include "import/c/top.h"

#include "import/c/c.h"
#include "import/c/state.h"
#include "import/memory/memory.h"

#include <string.h>

enum { MAX_PORTS = 1024 };

static const c_node *find_global(c_machine *m, const char *suffix)
{
    g_string_printf(m->text, "%s_%s", m->state->name, suffix);
    return g_hash_table_lookup(m->unit->globals, m->text->str);
}

static const c_node *find_top(c_machine *m)
{
    const char *name = m->state->name;
    const c_node *top = find_global(m, "tick");
    if (!top || top->kind != AST_FUNCTION)
        c_refuse(m, m->n->pos,
                 "there is no function %s_tick; define %s_out %s_tick(%s *r, %s_in in), or name "
                 "another design with --top",
                 name, name, name, name, name);
    bool fits = top->count == 3 && top->children[0]->type->kind == C_POINTER;
    const c_type *parts[] = {top->type, fits ? top->children[0]->type->element : c_type_void(),
                             fits ? top->children[1]->type : c_type_void()};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        c_check_type(m, parts[i], top->pos);
        if (parts[i]->kind != C_STRUCT)
            c_refuse(m, top->pos,
                     "the top takes a pointer to its state and a struct of inputs, and returns a "
                     "struct of outputs; write %s_out %s_tick(%s *r, %s_in in)",
                     name, name, name, name);
    }
    return top;
}

static const c_object *find_power_on(c_machine *m, const c_type *state)
{
    const c_node *variable = find_global(m, "power_on");
    if (!variable)
        return NULL;
    if (variable->kind != AST_VARIABLE || variable->type != state)
        c_refuse(m, variable->pos, "this must be the state at power-on; write const %s %s = {...}",
                 m->state->name, variable->text);
    return c_constant(m, variable, variable->pos);
}

// "vga.r" is the port vga_r, and "seg7[2]" the port seg7_2. Leaves its name in `text`.
static c_leaf name_port(c_machine *m, const c_type *ports, uint32_t index, bool is_input)
{
    c_leaf leaf = c_type_leaf(ports, index, g_string_truncate(m->text, 0));
    g_string_replace(g_string_erase(m->text, 0, m->text->len > 0), "]", "", 0);
    const char *name = g_strdelimit(m->text->str, ".[", '_');
    m->n->pos = leaf.pos;
    if (!c_is_integer(leaf.type))
        c_refuse(m, leaf.pos, "a pin cannot carry a pointer; use an integer");
    if (g_str_equal(name, "clk"))
        c_refuse(m, leaf.pos, "clk is the clock, and each call is one of its edges; rename this");
    if (m->n->ports->len == MAX_PORTS)
        c_refuse(m, leaf.pos, "a design has at most %d ports; send the data over several clocks",
                 MAX_PORTS);
    for (unsigned i = 0; i < m->n->ports->len; i++) {
        const net_port *other = NET_PORT(m->n, i);
        if (!g_str_equal(other->name, name))
            continue;
        if (other->is_input == is_input)
            c_refuse(m, leaf.pos, "two fields make the port %s; rename one", name);
        if (net_width(m->n, other->node) != leaf.type->width)
            c_refuse(m, leaf.pos,
                     "%s is both an input and an output, which makes it an open-drain pin; give "
                     "both one width, or rename one",
                     name);
    }
    return leaf;
}

static c_value add_inputs(c_machine *m, const c_type *type)
{
    c_value inputs = c_value_new(m, type);
    for (uint32_t i = 0; i < type->leaves; i++) {
        c_leaf leaf = name_port(m, type, i, true);
        net_port *port = net_add_input(m->n, m->text->str, leaf.type->width);
        port->is_signed = leaf.type->is_signed;
        inputs.cells[i] = port->node;
    }
    return inputs;
}

static void add_outputs(c_machine *m, c_value outputs)
{
    for (uint32_t i = 0; i < outputs.type->leaves; i++) {
        c_leaf leaf = name_port(m, outputs.type, i, false);
        if (outputs.cells[i] == C_UNSET)
            c_refuse(m, leaf.pos,
                     "the output %s may be returned without a value; give the struct an "
                     "initialiser such as {0}",
                     m->text->str);
        net_add_output(m->n, m->text->str, outputs.cells[i])->is_signed = leaf.type->is_signed;
    }
}

static void run_one_clock(c_machine *m)
{
    const c_node *top = find_top(m);
    const c_type *pointer = top->children[0]->type;
    NET_SCOPE(m->n, NET_TOP)->pos = m->n->pos = top->pos;
    const c_object *state = c_state_begin(m, pointer->element, find_power_on(m, pointer->element));
    c_value arguments[] = {{pointer, c_pointer_cell(m, c_place_whole(m, state)), NULL},
                           add_inputs(m, top->children[1]->type)};
    add_outputs(m, c_invoke(m, top, arguments, top->type, true));
    c_state_finish(m);
}

netlist *c_translate(const c_unit *unit, const char *name, const char *source, GError **error)
{
    g_autoptr(c_state) state = c_state_new(name);
    g_autoptr(GHashTable) rom_files =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)memory_image_free);
    for (;;) {
        bool is_survey = state->is_survey;
        g_autoptr(netlist) n = net_new(name);
        n->pos = (source_pos){g_intern_string(source), 1, 0};
        for (unsigned i = 0; i < unit->sources->len; i++)
            net_add_source(n, unit->sources->pdata[i]);
        if (!c_machine_run(unit, n, state, rom_files, run_one_clock, error))
            return NULL;
        if (!is_survey)
            return g_steal_pointer(&n);
    }
}

netlist *c_import(const project *p, GError **error)
{
    g_autoptr(c_unit) unit = c_unit_load(p, error);
    return unit ? c_translate(unit, p->top ? p->top : p->name, p->sources->pdata[0], error) : NULL;
}
