// From scope labels to modules. A value is computed in its node's scope; from there it climbs
// through outputs and descends through inputs to each module that reads it.
#include "export/rtl.h"

#include "netlist/build.h"
#include "netlist/passes.h"

enum { MAX_INLINED_OPERATORS = 4, MAX_MUX_ARMS = 32 };

static rtl_module *module_at(const rtl_design *d, uint32_t scope)
{
    return d->modules->pdata[scope];
}

static void memory_free(void *data)
{
    rtl_memory *memory = data;
    g_array_unref(memory->writes);
    g_free(memory);
}

static void add_module(rtl_design *d, const net_scope *scope, const export_options *options)
{
    rtl_module *m = g_new(rtl_module, 1);
    *m = (rtl_module){
        .n = d->n,
        .options = options,
        .scope = scope,
        .parent = d->modules->len ? module_at(d, scope->parent) : NULL,
        .values = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .signals = g_hash_table_new(NULL, NULL),
        .pins = g_array_new(false, false, sizeof(rtl_pin)),
        .inputs = g_ptr_array_new(),
        .outputs = g_ptr_array_new(),
        .registers = g_ptr_array_new(),
        .wires = g_ptr_array_new(),
        .memories = g_ptr_array_new_with_free_func(memory_free),
        .children = g_ptr_array_new(),
    };
    g_ptr_array_add(d->modules, m);
}

static void module_free(void *data)
{
    rtl_module *m = data;
    g_hash_table_unref(m->values);
    g_hash_table_unref(m->signals);
    g_array_unref(m->pins);
    rtl_names_free(m->names);
    GPtrArray *lists[] = {m->inputs,   m->outputs,  m->registers, m->wires,
                          m->memories, m->children, m->steps};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_free(m);
}

void rtl_design_free(rtl_design *design)
{
    g_ptr_array_unref(design->modules);
    net_free(design->n);
    g_free(design);
}

bool rtl_module_is_needed(const rtl_module *m)
{
    return !m->parent || m->is_clocked || g_hash_table_size(m->values) > 0;
}

rtl_memory *rtl_memory_of(const rtl_module *m, uint64_t index)
{
    for (unsigned i = 0; i < m->memories->len; i++) {
        rtl_memory *memory = m->memories->pdata[i];
        if (memory->memory == NET_MEMORY(m->n, index))
            return memory;
    }
    return NULL;
}

bool rtl_needs_guard(const netlist *n, const net_memory *memory, net_id address)
{
    uint64_t highest = net_mask(net_width(n, address));
    net_is_const(n, address, &highest);
    return highest >= memory->depth;
}

bool rtl_chooses(const netlist *n, const net_node *node)
{
    return node->op == NET_MUX ||
           (node->op == NET_READ && rtl_needs_guard(n, NET_MEMORY(n, node->value), node->in[0]));
}

static rtl_memory *place_memory(rtl_module *m, uint64_t index)
{
    rtl_memory *memory = rtl_memory_of(m, index);
    if (!memory) {
        memory = g_new0(rtl_memory, 1);
        memory->memory = NET_MEMORY(m->n, index);
        memory->writes = g_array_new(false, false, sizeof(net_write));
        g_ptr_array_add(m->memories, memory);
    }
    return memory;
}

// A RAM is read where it is; a ROM is copied to each module that reads it.
static rtl_module *home_of(const rtl_design *d, net_id id)
{
    const net_node *node = net_at(d->n, id);
    if (node->op == NET_READ && NET_MEMORY(d->n, node->value)->writes->len)
        return module_at(d, NET_MEMORY(d->n, node->value)->scope);
    return module_at(d, node->op == NET_INPUT ? NET_TOP : node->scope);
}

// The child of `m` that is or holds `inner`, or NULL.
static rtl_module *child_towards(const rtl_module *m, rtl_module *inner)
{
    while (inner && inner->parent != m)
        inner = inner->parent;
    return inner;
}

static rtl_value *read_wire(const rtl_design *d, rtl_module *m, net_id id, uint64_t bits);

static rtl_value *route(const rtl_design *d, rtl_module *m, net_id id)
{
    rtl_value *value = rtl_value_of(m, id);
    if (value)
        return value;
    const net_node *node = net_at(d->n, id);
    value = g_new0(rtl_value, 1);
    *value = (rtl_value){.node = id, .width = node->width, .is_wire = true};
    g_hash_table_insert(m->values, GUINT_TO_POINTER(id), value);

    rtl_module *home = home_of(d, id);
    value->child = child_towards(m, home);
    if (value->child) {
        value->source = RTL_CHILD;
        rtl_value *inner = route(d, value->child, id);
        inner->is_wire = inner->is_output = true;
        g_ptr_array_add(value->child->outputs, inner);
    } else if (home != m) {
        value->source = RTL_INPUT;
        read_wire(d, m->parent, id, UINT64_MAX)->is_connected = true;
        g_ptr_array_add(m->inputs, value);
    } else if (node->op == NET_INPUT) {
        value->source = RTL_INPUT;
    } else if (node->op == NET_REGISTER) {
        value->source = RTL_REGISTER;
    } else {
        value->source = RTL_LOGIC;
        // Block RAM is inferred from a read within the process, so there a name does not count.
        value->is_wire =
            g_hash_table_contains(m->signals, GUINT_TO_POINTER(id)) && node->op != NET_READ;
    }
    return value;
}

static rtl_value *read_value(const rtl_design *d, rtl_module *m, net_id id, uint64_t bits)
{
    if (id == NET_NONE || net_is_const(d->n, id, NULL))
        return NULL;
    rtl_value *value = route(d, m, id);
    value->reads++;
    value->read_bits |= bits;
    return value;
}

// For a reader that needs a name: to select bits from, or to mention twice.
static rtl_value *read_wire(const rtl_design *d, rtl_module *m, net_id id, uint64_t bits)
{
    rtl_value *value = read_value(d, m, id, bits);
    if (value)
        value->is_wire = true;
    return value;
}

// For the whole right side of a concurrent assignment, or its last arm.
static void read_choice(const rtl_design *d, rtl_module *m, net_id id)
{
    rtl_value *value = read_value(d, m, id, UINT64_MAX);
    if (value)
        value->may_choose = true;
}

static void read_address(const rtl_design *d, rtl_module *m, const net_memory *memory, net_id id)
{
    (rtl_needs_guard(d->n, memory, id) ? read_wire : read_value)(d, m, id, UINT64_MAX);
}

static void read_operands(const rtl_design *d, rtl_module *m, const net_node *node)
{
    switch (node->op) {
    case NET_READ:
        place_memory(m, node->value)->is_read = true;
        read_address(d, m, NET_MEMORY(d->n, node->value), node->in[0]);
        break;
    case NET_SLICE:
        read_wire(d, m, node->in[0], net_mask(node->width) << node->value);
        break;
    case NET_SEXT:
    case NET_UDIV:
    case NET_UREM:
    case NET_SDIV:
    case NET_SREM:
        read_wire(d, m, node->in[0], UINT64_MAX);
        read_wire(d, m, node->in[1], UINT64_MAX);
        break;
    case NET_SHL:
    case NET_LSHR:
    case NET_ASHR:
        read_value(d, m, node->in[0], UINT64_MAX);
        (net_width(d->n, node->in[1]) > 32 ? read_wire : read_value)(d, m, node->in[1], UINT64_MAX);
        break;
    default:
        read_value(d, m, node->in[0], UINT64_MAX);
        read_value(d, m, node->in[1], UINT64_MAX);
        read_choice(d, m, node->in[2]);
    }
}

static void read_steps(const rtl_design *d, rtl_module *m, const GPtrArray *steps)
{
    for (unsigned i = 0; i < steps->len; i++) {
        const rtl_step *step = steps->pdata[i];
        if (step->condition) {
            read_value(d, m, step->condition, UINT64_MAX);
            read_steps(d, m, step->then);
            read_steps(d, m, step->otherwise);
        } else if (net_at(d->n, step->value)->op == NET_READ) {
            read_choice(d, m, step->value);
        } else {
            read_value(d, m, step->value, UINT64_MAX);
        }
    }
}

static void mark_clocked(rtl_module *m)
{
    for (; m; m = m->parent)
        m->is_clocked = true;
}

static void place_writes(const rtl_design *d, uint32_t index)
{
    const net_memory *memory = NET_MEMORY(d->n, index);
    rtl_module *m = module_at(d, memory->scope);
    for (unsigned i = 0; i < memory->writes->len; i++) {
        const net_write *write = NET_WRITE(memory, i);
        uint64_t enable = 1;
        uint64_t address = 0;
        net_is_const(d->n, write->enable, &enable);
        net_is_const(d->n, write->address, &address);
        if (!enable || address >= memory->depth)
            continue;
        g_array_append_val(place_memory(m, index)->writes, *write);
        mark_clocked(m);
        read_value(d, m, write->enable, UINT64_MAX);
        read_address(d, m, memory, write->address);
        read_value(d, m, write->data, UINT64_MAX);
    }
}

static void place_pins(const rtl_design *d)
{
    rtl_module *top = module_at(d, NET_TOP);
    g_autofree const char **names = rtl_port_names(top->options->language, d->n);
    for (uint32_t i = 0; i < d->n->ports->len; i++) {
        const net_port *port = NET_PORT(d->n, i);
        int twin = export_port_twin(d->n, i);
        if (twin >= 0 && !port->is_input)
            continue;
        rtl_pin pin = {.name = names[i], .width = net_width(d->n, port->node)};
        if (port->is_input)
            pin.input = route(d, top, port->node)->node;
        else
            read_value(d, top, pin.output = port->node, UINT64_MAX);
        if (twin >= 0)
            read_wire(d, top, pin.output = NET_PORT(d->n, twin)->node, UINT64_MAX);
        g_array_append_val(top->pins, pin);
    }
}

// The nodes that have one reader and no name, and so lose nothing by becoming an if.
static bool *find_foldable(const netlist *n)
{
    g_autofree unsigned *reads = g_new0(unsigned, n->nodes->len);
    for (unsigned i = 0; i < n->ports->len; i++)
        reads[NET_PORT(n, i)->node]++;
    for (unsigned i = 0; i < n->registers->len; i++)
        reads[NET_REG(n, i)->next]++;
    for (unsigned i = 0; i < n->memories->len; i++) {
        for (unsigned j = 0; j < NET_MEMORY(n, i)->writes->len; j++) {
            const net_write *write = NET_WRITE(NET_MEMORY(n, i), j);
            reads[write->enable]++;
            reads[write->address]++;
            reads[write->data]++;
        }
    }
    bool *foldable = g_new0(bool, n->nodes->len);
    for (net_id id = n->nodes->len; id-- > 1;) {
        foldable[id] = reads[id] == 1;
        for (size_t i = 0; reads[id] && i < 3; i++)
            reads[net_at(n, id)->in[i]]++;
    }
    for (unsigned i = 0; i < n->signals->len; i++)
        if (NET_SIGNAL(n, i)->scope == net_at(n, NET_SIGNAL(n, i)->node)->scope)
            foldable[NET_SIGNAL(n, i)->node] = false;
    return foldable;
}

static void place_state(const rtl_design *d)
{
    for (unsigned i = 0; i < d->n->registers->len; i++) {
        net_id id = NET_REG(d->n, i)->node;
        rtl_module *m = home_of(d, id);
        g_ptr_array_add(m->registers, route(d, m, id));
    }
    g_autofree bool *foldable = find_foldable(d->n);
    for (unsigned i = 0; i < d->modules->len; i++) {
        rtl_module *m = module_at(d, i);
        m->steps = rtl_steps_new(d->n, m->registers, foldable);
        read_steps(d, m, m->steps);
        if (m->steps->len)
            mark_clocked(m);
    }
    for (uint32_t i = 0; i < d->n->memories->len; i++)
        place_writes(d, i);
}

// A register that one instance gives out is given out by all of its kind, so they can share a
// module.
static void match_outputs(const rtl_design *d)
{
    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < d->n->registers->len; i++) {
            const net_register *reg = NET_REG(d->n, i);
            const rtl_module *m = home_of(d, reg->node);
            g_autofree char *key = g_strconcat(m->scope->module, "\n", reg->name, NULL);
            if (rtl_value_of(m, reg->node)->is_output)
                g_hash_table_add(given, g_steal_pointer(&key));
            else if (m->parent && g_hash_table_contains(given, key))
                route(d, m->parent, reg->node);
        }
    }
}

// Decides whether a value that could be inlined reads better as a wire.
static void weigh(const rtl_module *m, rtl_value *value)
{
    const net_node *node = net_at(m->n, value->node);
    bool is_wiring = node->op == NET_SLICE || node->op == NET_ZEXT || node->op == NET_NOT;
    bool chooses = rtl_chooses(m->n, node);
    value->size = !is_wiring;
    for (size_t i = 0; i < 3; i++) {
        const rtl_value *operand = rtl_value_of(m, node->in[i]);
        if (operand && !operand->is_wire) {
            value->size += operand->size;
            value->arms += operand->arms;
        }
    }
    value->arms += chooses;
    if (node->op == NET_READ && !value->may_choose)
        value->is_wire |= g_hash_table_contains(m->signals, GUINT_TO_POINTER(value->node));
    if (value->reads > 1 && value->size > 0)
        value->is_wire = true;
    else if (chooses)
        value->is_wire |= !value->may_choose || value->arms >= MAX_MUX_ARMS;
    else
        value->is_wire |= value->size > MAX_INLINED_OPERATORS;
}

static rtl_value *logic_at_home(const rtl_design *d, net_id id)
{
    rtl_value *value = rtl_value_of(home_of(d, id), id);
    return value && value->source == RTL_LOGIC ? value : NULL;
}

rtl_design *rtl_design_new(const netlist *design, const export_options *options)
{
    rtl_design *d = g_new(rtl_design, 1);
    g_autoptr(netlist) narrow = net_narrow(design);
    g_autoptr(netlist) tidy = rtl_widen_constants(narrow);
    *d = (rtl_design){rtl_isolate_reads(tidy), g_ptr_array_new_with_free_func(module_free)};
    const netlist *n = d->n;
    for (unsigned i = 0; i < n->scopes->len; i++)
        add_module(d, NET_SCOPE(n, i), options);
    for (unsigned i = 0; i < n->signals->len; i++)
        rtl_offer_signal(module_at(d, NET_SIGNAL(n, i)->scope), NET_SIGNAL(n, i));

    place_pins(d);
    place_state(d);
    for (net_id id = n->nodes->len; id-- > 1;)
        if (logic_at_home(d, id))
            read_operands(d, home_of(d, id), net_at(n, id));
    match_outputs(d);
    for (net_id id = 1; id < n->nodes->len; id++)
        if (logic_at_home(d, id))
            weigh(home_of(d, id), logic_at_home(d, id));

    for (unsigned i = 1; i < d->modules->len; i++)
        if (rtl_module_is_needed(module_at(d, i)))
            g_ptr_array_add(module_at(d, i)->parent->children, module_at(d, i));
    for (unsigned i = d->modules->len; i-- > 0;)
        rtl_name_module(module_at(d, i));
    return d;
}
