#include "netlist/netlist.h"

#include <string.h>

// Open addressing over node ids. A GHashTable cannot look into the node array from its callbacks.
struct net_index {
    net_id *slots;
    size_t capacity; // a power of two, at least twice the number of nodes
};

static void clear_memory(void *entry)
{
    net_memory *memory = entry;
    g_free(memory->initial);
    g_array_unref(memory->writes);
}

netlist *net_new(const char *name)
{
    netlist *n = g_new0(netlist, 1);
    n->nodes = g_array_new(FALSE, TRUE, sizeof(net_node));
    n->scopes = g_array_new(FALSE, TRUE, sizeof(net_scope));
    n->ports = g_array_new(FALSE, TRUE, sizeof(net_port));
    n->registers = g_array_new(FALSE, TRUE, sizeof(net_register));
    n->memories = g_array_new(FALSE, TRUE, sizeof(net_memory));
    n->signals = g_array_new(FALSE, TRUE, sizeof(net_signal));
    n->sources = g_ptr_array_new();
    n->index = g_new0(struct net_index, 1);
    n->clock_name = g_intern_static_string("clk");
    n->clock_multiply = n->clock_divide = 1;
    g_array_set_clear_func(n->memories, clear_memory);
    g_array_set_size(n->nodes, 1);
    net_add_scope(n, name, name);
    return n;
}

void net_free(netlist *n)
{
    g_array_unref(n->nodes);
    g_array_unref(n->scopes);
    g_array_unref(n->ports);
    g_array_unref(n->registers);
    g_array_unref(n->memories);
    g_array_unref(n->signals);
    g_ptr_array_unref(n->sources);
    g_free(n->index->slots);
    g_free(n->index);
    g_free(n);
}

const char *net_name(const netlist *n)
{
    return NET_SCOPE(n, NET_TOP)->module;
}

static bool same_node(const net_node *a, const net_node *b)
{
    return a->op == b->op && a->width == b->width && a->value == b->value && a->scope == b->scope &&
           memcmp(a->in, b->in, sizeof a->in) == 0;
}

static net_id *find_slot(const netlist *n, const net_node *node)
{
    uint64_t hash = node->op << 8 | node->width;
    const uint64_t parts[] = {node->value, node->in[0], node->in[1], node->in[2], node->scope};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        hash = (hash ^ parts[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    for (;; hash++) {
        net_id *slot = &n->index->slots[hash & (n->index->capacity - 1)];
        if (*slot == NET_NONE || same_node(net_at(n, *slot), node))
            return slot;
    }
}

static void grow_index(netlist *n)
{
    g_free(n->index->slots);
    n->index->capacity = (size_t)4 << net_bits(n->nodes->len);
    n->index->slots = g_new0(net_id, n->index->capacity);
    for (net_id id = 1; id < n->nodes->len; id++)
        *find_slot(n, net_at(n, id)) = id;
}

net_id net_intern(netlist *n, net_node node)
{
    g_assert(node.width >= 1 && node.width <= NET_MAX_WIDTH);
    node.scope = node.op == NET_CONST ? NET_TOP : n->scope;
    node.pos = n->pos;
    if (n->index->capacity < (size_t)2 * n->nodes->len)
        grow_index(n);
    net_id *slot = find_slot(n, &node);
    if (*slot == NET_NONE) {
        *slot = n->nodes->len;
        g_array_append_val(n->nodes, node);
    }
    return *slot;
}

uint32_t net_add_scope(netlist *n, const char *name, const char *module)
{
    net_scope scope = {g_intern_string(name), g_intern_string(module), n->scope, n->pos};
    g_array_append_val(n->scopes, scope);
    return n->scopes->len - 1;
}

net_port *net_add_output(netlist *n, const char *name, net_id node)
{
    net_port port = {.name = g_intern_string(name), .node = node, .pos = n->pos};
    g_array_append_val(n->ports, port);
    return NET_PORT(n, n->ports->len - 1);
}

net_port *net_add_input(netlist *n, const char *name, unsigned width)
{
    net_id node =
        net_intern(n, (net_node){.op = NET_INPUT, .width = width, .value = n->ports->len});
    net_port *port = net_add_output(n, name, node);
    port->is_input = true;
    return port;
}

net_register *net_add_register(netlist *n, const char *name, unsigned width, uint64_t initial)
{
    uint32_t index = n->registers->len;
    net_id node = net_intern(n, (net_node){.op = NET_REGISTER, .width = width, .value = index});
    net_register added = {g_intern_string(name), node, node, initial & net_mask(width), false};
    g_array_append_val(n->registers, added);
    return NET_REG(n, index);
}

net_signal *net_add_signal(netlist *n, const char *name, net_id node)
{
    net_signal signal = {g_intern_string(name), n->scope, node, false, n->pos};
    g_array_append_val(n->signals, signal);
    return NET_SIGNAL(n, n->signals->len - 1);
}

void net_set_next(netlist *n, net_id register_node, net_id next)
{
    const net_node *node = net_at(n, register_node);
    g_assert(node->op == NET_REGISTER && node->width == net_width(n, next));
    NET_REG(n, node->value)->next = next;
}

uint32_t net_add_memory(netlist *n, const char *name, unsigned width, uint32_t depth,
                        const uint64_t *initial)
{
    g_assert(width >= 1 && width <= NET_MAX_WIDTH && depth >= 1);
    net_memory memory = {.name = g_intern_string(name),
                         .scope = n->scope,
                         .width = width,
                         .depth = depth,
                         .initial = initial ? g_new(uint64_t, depth) : NULL,
                         .writes = g_array_new(FALSE, FALSE, sizeof(net_write)),
                         .pos = n->pos};
    for (uint32_t i = 0; initial && i < depth; i++)
        memory.initial[i] = initial[i] & net_mask(width);
    g_array_append_val(n->memories, memory);
    return n->memories->len - 1;
}

void net_add_write(netlist *n, uint32_t memory, net_id enable, net_id address, net_id data)
{
    g_assert(net_width(n, enable) == 1 && net_width(n, data) == NET_MEMORY(n, memory)->width);
    g_array_append_vals(NET_MEMORY(n, memory)->writes, &(net_write){enable, address, data}, 1);
}

void net_add_source(netlist *n, const char *path)
{
    const char *interned = g_intern_string(path);
    if (!g_ptr_array_find(n->sources, interned, NULL))
        g_ptr_array_add(n->sources, (void *)interned);
}

void net_each_root(const netlist *n, void (*visit)(net_id root, void *data), void *data)
{
    for (unsigned i = 0; i < n->ports->len; i++) {
        if (!NET_PORT(n, i)->is_input)
            visit(NET_PORT(n, i)->node, data);
    }
    for (unsigned i = 0; i < n->registers->len; i++)
        visit(NET_REG(n, i)->next, data);
    for (unsigned i = 0; i < n->memories->len; i++) {
        const net_memory *memory = NET_MEMORY(n, i);
        for (unsigned w = 0; w < memory->writes->len; w++) {
            visit(NET_WRITE(memory, w)->enable, data);
            visit(NET_WRITE(memory, w)->address, data);
            visit(NET_WRITE(memory, w)->data, data);
        }
    }
}

char *net_path(const netlist *n, uint32_t scope, const char *name)
{
    GString *path = g_string_new(name);
    for (; scope != NET_TOP; scope = NET_SCOPE(n, scope)->parent)
        g_string_prepend(g_string_prepend_c(path, '.'), NET_SCOPE(n, scope)->name);
    return g_string_free(path, FALSE);
}

static bool has_path(const netlist *n, uint32_t scope, const char *name, const char *path)
{
    if (!g_str_has_suffix(path, name))
        return false;
    g_autofree char *full = net_path(n, scope, name);
    return g_str_equal(full, path);
}

static net_id found(net_id node, bool node_is_signed, bool *is_signed)
{
    if (is_signed)
        *is_signed = node_is_signed;
    return node;
}

net_id net_find(const netlist *n, const char *path, bool *is_signed)
{
    for (unsigned i = 0; i < n->ports->len; i++) {
        const net_port *port = NET_PORT(n, i);
        if (g_str_equal(port->name, path))
            return found(port->node, port->is_signed, is_signed);
    }
    for (unsigned i = 0; i < n->registers->len; i++) {
        const net_register *reg = NET_REG(n, i);
        if (has_path(n, net_at(n, reg->node)->scope, reg->name, path))
            return found(reg->node, reg->is_signed, is_signed);
    }
    for (unsigned i = n->signals->len; i-- > 0;) {
        const net_signal *signal = NET_SIGNAL(n, i);
        if (has_path(n, signal->scope, signal->name, path))
            return found(signal->node, signal->is_signed, is_signed);
    }
    return NET_NONE;
}
