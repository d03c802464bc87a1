#include "import/c/machine.h"

enum {
    MAX_NODES = 1000000,
    MAX_STEPS = 50000000,
    MAX_ARENA_MIB = 512,
    MAX_DEPTH = 2000,
    BOUND_DEPTH = 4,
};

static bool attempt(c_machine *m, void (*body)(c_machine *m))
{
    if (setjmp(m->refused))
        return false;
    m->store = c_store_new(m);
    c_pointer_cell(m, c_place_null());
    body(m);
    return true;
}

bool c_machine_run(const c_unit *unit, netlist *n, c_state *state, GHashTable *rom_files,
                   void (*body)(c_machine *m), GError **error)
{
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(c_exit));
    g_autoptr(GArray) accesses = c_order_new_log();
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_autoptr(GPtrArray) pointers = g_ptr_array_new();
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) roms =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    c_machine m = {.unit = unit,
                   .n = n,
                   .state = state,
                   .error = error,
                   .exits = exits,
                   .objects = objects,
                   .variables = variables,
                   .pointers = pointers,
                   .roms = roms,
                   .rom_files = rom_files,
                   .named = named,
                   .text = text,
                   .accesses = accesses};
    bool ok = attempt(&m, body);
    c_arena_clear(&m.arena);
    return ok;
}

void c_refuse(c_machine *m, source_pos pos, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_at(m->error, pos, "%s", message);
    g_free(message);
    longjmp(m->refused, 1);
}

void c_check_type(c_machine *m, const c_type *type, source_pos pos)
{
    if (type->refusal)
        c_refuse(m, type->pos.file ? type->pos : pos, "%s", type->refusal);
}

void c_spend(c_machine *m, uint64_t steps)
{
    m->steps += steps;
    const char *limit = m->n->nodes->len > MAX_NODES                   ? "1,000,000 operators"
                        : m->steps > MAX_STEPS                         ? "50,000,000 steps"
                        : m->arena.total > (size_t)MAX_ARENA_MIB << 20 ? "512 MiB"
                                                                       : NULL;
    if (limit)
        c_refuse(m, m->n->pos,
                 "unrolling one clock passes the limit of %s here; spread the work over several "
                 "clocks",
                 limit);
}

source_pos c_enter(c_machine *m, const c_node *node)
{
    source_pos outer = m->n->pos;
    if (node->pos.file && !m->in_library)
        m->n->pos = node->pos;
    if (++m->depth > MAX_DEPTH)
        c_refuse(m, m->n->pos,
                 "calls, statements and expressions nest more than %d deep here, the limit; "
                 "flatten them",
                 MAX_DEPTH);
    if (node->kind == AST_REFUSED)
        c_refuse(m, m->n->pos, "%s", node->text);
    c_spend(m, 1);
    return outer;
}

void c_leave(c_machine *m, source_pos outer)
{
    m->depth--;
    m->n->pos = outer;
}

net_id c_bit(c_machine *m, bool value)
{
    return net_const(m->n, 1, value);
}

bool c_is_bit(const c_machine *m, net_id node, bool value)
{
    uint64_t found = 0;
    return net_is_const(m->n, node, &found) && found == value;
}

static uint64_t at_most(const netlist *n, net_id id, unsigned depth)
{
    const net_node *node = net_at(n, id);
    uint64_t all = net_mask(node->width);
    if (node->op == NET_CONST)
        return node->value;
    if (depth == 0 || !node->in[0])
        return all;
    uint64_t a = at_most(n, node->in[node->op == NET_MUX ? 2 : 0], depth - 1);
    uint64_t b = node->in[1] ? at_most(n, node->in[1], depth - 1) : 0;
    switch (node->op) {
    case NET_ZEXT:
        return a;
    case NET_SLICE:
        return MIN(a >> node->value, all);
    case NET_AND:
        return MIN(a, b);
    case NET_MUX:
        return MAX(a, b);
    case NET_UREM:
        return b ? MIN(a, b - 1) : 0;
    default:
        return all;
    }
}

uint64_t c_at_most(const c_machine *m, net_id node)
{
    return at_most(m->n, node, BOUND_DEPTH);
}
