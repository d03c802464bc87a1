// Names and order within a module. Both follow from the module's own content, never from node
// numbers, so that equal instances print as equal text. The source's names are handed out first.
#include "export/rtl.h"

#include "netlist/build.h"

#include <inttypes.h>

int export_port_twin(const netlist *design, uint32_t port)
{
    const net_port *own = NET_PORT(design, port);
    for (uint32_t i = 0; i < design->ports->len; i++)
        if (NET_PORT(design, i)->name == own->name &&
            NET_PORT(design, i)->is_input != own->is_input)
            return (int)i;
    return -1;
}

static const char **take_port_names(rtl_names *names, const netlist *n)
{
    const char **taken = g_new0(const char *, n->ports->len + 1);
    for (uint32_t i = 0; i < n->ports->len; i++) {
        const char *name = NET_PORT(n, i)->name;
        int twin = export_port_twin(n, i);
        if (twin >= 0 && taken[twin])
            taken[i] = taken[twin];
        else
            taken[i] = rtl_names_take_exact(names, g_str_equal(name, "clk") ? "clk_port" : name);
    }
    return taken;
}

static rtl_names *module_names_new(export_language language)
{
    rtl_names *names = rtl_names_new(language);
    rtl_names_avoid(names, "clk");
    return names;
}

const char **rtl_port_names(export_language language, const netlist *n)
{
    g_autoptr(rtl_names) names = module_names_new(language);
    return take_port_names(names, n);
}

static const net_signal *signal_of(const rtl_module *m, net_id id)
{
    return g_hash_table_lookup(m->signals, GUINT_TO_POINTER(id));
}

// The name without any part that only says "result": what a function gives is called after it.
static char *signal_wish(const net_signal *signal)
{
    g_auto(GStrv) parts = g_strsplit(signal->name, ".", -1);
    GString *wish = g_string_new(NULL);
    for (char **part = parts; *part; part++)
        if (!g_str_equal(*part, "result") || !parts[1])
            g_string_append_printf(wish, "%s%s", wish->len ? "." : "", *part);
    return g_string_free(wish, false);
}

static unsigned signal_depth(const net_signal *signal)
{
    unsigned dots = 0;
    for (const char *c = signal->name; *c; c++)
        dots += *c == '.';
    return dots;
}

// The fewer its dots, the closer a name is to the module's own source.
void rtl_offer_signal(rtl_module *m, const net_signal *signal)
{
    const net_signal *best = signal_of(m, signal->node);
    bool wins_ties = g_str_has_prefix(signal->name, "result.");
    if (!best || signal_depth(signal) < signal_depth(best) + wins_ties)
        g_hash_table_insert(m->signals, GUINT_TO_POINTER(signal->node), (net_signal *)signal);
}

// Named ports in the source's order, and then the others.
static uint64_t port_rank(const rtl_module *m, const rtl_value *value)
{
    const net_signal *signal = signal_of(m, value->node);
    const net_node *node = net_at(m->n, value->node);
    if (signal)
        return (uint64_t)(signal - NET_SIGNAL(m->n, 0));
    return node->op == NET_REGISTER ? (UINT64_C(1) << 32) + node->value
                                    : (UINT64_C(2) << 32) + value->node;
}

static int compare_ports(const void *a, const void *b, void *module)
{
    uint64_t first = port_rank(module, *(rtl_value *const *)a);
    uint64_t second = port_rank(module, *(rtl_value *const *)b);
    return (first > second) - (first < second);
}

// Appends the values below `root` that are not in `order` yet, operands first.
static void visit(const rtl_module *m, net_id root, GHashTable *seen, GPtrArray *order)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    rtl_value *value = rtl_value_of(m, root);
    if (value && g_hash_table_add(seen, value))
        g_ptr_array_add(stack, value);
    while (stack->len) {
        value = stack->pdata[stack->len - 1];
        rtl_value *unseen = NULL;
        for (size_t i = 0; i < 3 && !unseen && value->source == RTL_LOGIC; i++) {
            rtl_value *operand = rtl_value_of(m, net_at(m->n, value->node)->in[i]);
            if (operand && g_hash_table_add(seen, operand))
                unseen = operand;
        }
        if (unseen)
            g_ptr_array_add(stack, unseen);
        else
            g_ptr_array_add(order, g_ptr_array_steal_index(stack, stack->len - 1));
    }
}

static void visit_all(const rtl_module *m, const GPtrArray *values, GHashTable *seen,
                      GPtrArray *order)
{
    for (unsigned i = 0; i < values->len; i++)
        visit(m, ((const rtl_value *)values->pdata[i])->node, seen, order);
}

static void visit_steps(const rtl_module *m, const GPtrArray *steps, GHashTable *seen,
                        GPtrArray *order)
{
    for (unsigned i = 0; i < steps->len; i++) {
        const rtl_step *step = steps->pdata[i];
        visit(m, step->condition ? step->condition : step->value, seen, order);
        if (step->condition) {
            visit_steps(m, step->then, seen, order);
            visit_steps(m, step->otherwise, seen, order);
        }
    }
}

// Every value of the module, operands first.
static GPtrArray *order_values(const rtl_module *m)
{
    GPtrArray *order = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    visit_all(m, m->registers, seen, order);
    visit_all(m, m->inputs, seen, order);
    for (unsigned i = 0; i < m->children->len; i++)
        visit_all(m, ((rtl_module *)m->children->pdata[i])->outputs, seen, order);
    for (unsigned i = 0; i < m->children->len; i++)
        visit_all(m, ((rtl_module *)m->children->pdata[i])->inputs, seen, order);
    visit_all(m, m->outputs, seen, order);
    for (unsigned i = 0; i < m->pins->len; i++) {
        visit(m, g_array_index(m->pins, rtl_pin, i).input, seen, order);
        visit(m, g_array_index(m->pins, rtl_pin, i).output, seen, order);
    }
    visit_steps(m, m->steps, seen, order);
    for (unsigned i = 0; i < m->memories->len; i++) {
        const rtl_memory *memory = m->memories->pdata[i];
        for (unsigned j = 0; j < memory->writes->len; j++) {
            visit(m, NET_WRITE(memory, j)->enable, seen, order);
            visit(m, NET_WRITE(memory, j)->address, seen, order);
            visit(m, NET_WRITE(memory, j)->data, seen, order);
        }
    }
    return order;
}

static const char *operator_word(const net_node *node)
{
    static const char *const words[] = {
        [NET_READ] = "word",     [NET_NOT] = "not",      [NET_AND] = "and",
        [NET_OR] = "or",         [NET_XOR] = "xor",      [NET_ADD] = "sum",
        [NET_SUB] = "diff",      [NET_MUL] = "product",  [NET_UDIV] = "div",
        [NET_UREM] = "rem",      [NET_SDIV] = "div",     [NET_SREM] = "rem",
        [NET_SHL] = "shifted",   [NET_LSHR] = "shifted", [NET_ASHR] = "shifted",
        [NET_EQ] = "equal",      [NET_ULT] = "less",     [NET_SLT] = "less",
        [NET_PARITY] = "parity", [NET_MUX] = "choice",   [NET_SLICE] = "bits",
        [NET_ZEXT] = "wide",     [NET_SEXT] = "wide",    [NET_CONCAT] = "joined",
    };
    return words[node->op];
}

// A name for a value from outside: what the nearest module above calls it, or what it is.
static char *input_wish(const rtl_module *m, net_id id)
{
    const netlist *n = m->n;
    const net_node *node = net_at(n, id);
    for (; m; m = m->parent)
        if (signal_of(m, id))
            return signal_wish(signal_of(m, id));
    if (node->op == NET_INPUT)
        return g_strdup(NET_PORT(n, node->value)->name);
    if (node->op == NET_REGISTER)
        return net_path(n, node->scope, NET_REG(n, node->value)->name);
    return g_strdup(node->width == 1 ? "enable" : "data");
}

// Logic that the source left nameless is called after what it reads: phase_is_2, x_sum.
static void name_logic(const rtl_module *m, rtl_names *names, rtl_value *value)
{
    const net_node *node = net_at(m->n, value->node);
    const rtl_value *first = NULL;
    for (size_t i = 0; i < 3 && !first; i++) // a multiplexer's data says more than its select
        first = rtl_value_of(m, node->in[node->op == NET_MUX ? 2 - i : i]);
    value->origin = node->op == NET_READ ? rtl_memory_of(m, node->value)->name
                    : first              ? first->origin
                                         : "constant";
    uint64_t constant;
    if (!value->is_wire)
        return;
    if (node->op == NET_EQ && first && first->name == value->origin &&
        net_is_const(m->n, node->in[1], &constant))
        value->name = rtl_names_take(names, "%s_is_%" PRIu64, value->origin, constant);
    else
        value->name = rtl_names_take(names, "%s_%s", value->origin, operator_word(node));
}

// Frees the wish. An input often has the name of the register that stores it.
static const char *take_wish(rtl_names *names, const rtl_value *value, char *wish)
{
    bool is_second = value->source == RTL_INPUT && rtl_names_is_taken(names, wish);
    const char *name = rtl_names_take(names, is_second ? "%s_in" : "%s", wish);
    g_free(wish);
    return name;
}

static void name_from_source(const rtl_module *m, rtl_names *names, rtl_value *value)
{
    const net_signal *signal = signal_of(m, value->node);
    if (value->name)
        return;
    if (value->source == RTL_REGISTER)
        value->name =
            rtl_names_take(names, "%s", NET_REG(m->n, net_at(m->n, value->node)->value)->name);
    else if (signal)
        value->name = take_wish(names, value, signal_wish(signal));
    value->origin = value->name;
}

static void make_up_name(const rtl_module *m, rtl_names *names, rtl_value *value)
{
    if (value->source == RTL_LOGIC) {
        name_logic(m, names, value);
    } else if (value->source == RTL_CHILD) {
        value->origin = value->name = rtl_names_take(names, "%s_%s", value->child->instance,
                                                     rtl_value_of(value->child, value->node)->name);
    } else {
        value->origin = value->name = take_wish(names, value, input_wish(m, value->node));
    }
}

static void name_pins(const rtl_module *m, rtl_names *names)
{
    g_free(take_port_names(names, m->n));
    for (unsigned i = 0; i < m->pins->len; i++) {
        const rtl_pin *pin = &g_array_index(m->pins, rtl_pin, i);
        rtl_value *value = rtl_value_of(m, pin->input);
        if (!value)
            continue;
        // Not every VHDL tool can convert a vector in a port map.
        bool converts =
            m->options->language == EXPORT_VHDL && value->is_connected && pin->width > 1;
        value->is_pin = !pin->output && !converts;
        value->name = value->is_pin ? pin->name : rtl_names_take(names, "%s_in", pin->name);
        value->origin = value->name;
    }
}

static void name_parts(rtl_module *m, rtl_names *names)
{
    for (unsigned i = 0; i < m->memories->len; i++) {
        rtl_memory *memory = m->memories->pdata[i];
        memory->name = rtl_names_take(names, "%s", memory->memory->name);
        memory->type_name = rtl_names_take(names, "%s_type", memory->name);
    }
    for (unsigned i = 0; i < m->children->len; i++) {
        rtl_module *child = m->children->pdata[i];
        child->instance = rtl_names_take_instance(names, child->scope->name, child->names);
    }
}

void rtl_name_module(rtl_module *m)
{
    rtl_names *names = m->names = module_names_new(m->options->language);
    g_ptr_array_sort_with_data(m->inputs, compare_ports, m);
    g_ptr_array_sort_with_data(m->outputs, compare_ports, m);
    g_autoptr(GPtrArray) order = order_values(m);

    if (!m->parent) {
        name_pins(m, names);
        rtl_names_avoid(names, m->options->top ? m->options->top : net_name(m->n));
    }
    name_parts(m, names);
    for (unsigned i = 0; i < order->len; i++)
        name_from_source(m, names, order->pdata[i]);
    for (unsigned i = 0; i < order->len; i++) {
        rtl_value *value = order->pdata[i];
        if (!value->name)
            make_up_name(m, names, value);
        bool needs_copy = m->options->language == EXPORT_VHDL && value->is_output &&
                          (value->reads || value->source == RTL_REGISTER);
        value->port = needs_copy ? rtl_names_take(names, "%s_out", value->name) : value->name;
        if (value->is_wire && (value->source == RTL_LOGIC || value->source == RTL_CHILD))
            g_ptr_array_add(m->wires, value);
    }
    m->loop_name = rtl_names_take(names, "i");
    m->sink_name = rtl_names_take(names, "unused");
}
