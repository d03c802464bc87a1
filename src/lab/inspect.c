#include "lab/inspect.h"

#include "lab/core.h"
#include "lab/history.h"

#include <stdlib.h>
#include <string.h>

struct inspection {
    uint64_t *values; // of the lab's wired netlist
};

static void clear_signal(void *signal)
{
    g_free(((inspect_signal *)signal)->path);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const inspect_signal *)a)->path, ((const inspect_signal *)b)->path);
}

// The first of a name counts.
static void add_signal(const netlist *n, GArray *signals, GHashTable *seen, inspect_signal signal)
{
    if (!signal.node || g_hash_table_contains(seen, signal.path)) {
        g_free(signal.path);
        return;
    }
    g_hash_table_add(seen, signal.path);
    signal.width = net_width(n, signal.node);
    g_array_append_val(signals, signal);
}

GArray *inspect_signals(const lab *l)
{
    const netlist *n = l->wired;
    GArray *signals = g_array_new(FALSE, FALSE, sizeof(inspect_signal));
    g_array_set_clear_func(signals, clear_signal);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < l->design->ports->len; i++) {
        const net_port *port = NET_PORT(l->design, i);
        add_signal(n, signals, seen,
                   (inspect_signal){.path = g_strdup(port->name),
                                    .pos = port->pos,
                                    .node = net_find(n, port->name, NULL),
                                    .is_signed = port->is_signed});
    }
    unsigned port_count = signals->len;
    for (unsigned i = 0; i < n->registers->len; i++) {
        const net_register *r = NET_REG(n, i);
        const net_node *node = net_at(n, r->node);
        add_signal(n, signals, seen,
                   (inspect_signal){.path = net_path(n, node->scope, r->name),
                                    .pos = node->pos,
                                    .node = r->node,
                                    .is_signed = r->is_signed,
                                    .is_register = true});
    }
    for (unsigned i = n->signals->len; i-- > 0;) {
        const net_signal *s = NET_SIGNAL(n, i);
        add_signal(n, signals, seen,
                   (inspect_signal){.path = net_path(n, s->scope, s->name),
                                    .pos = s->pos,
                                    .node = s->node,
                                    .is_signed = s->is_signed});
    }
    if (signals->len > port_count)
        qsort(&g_array_index(signals, inspect_signal, port_count), signals->len - port_count,
              sizeof(inspect_signal), compare_paths);
    return signals;
}

inspection *inspect_now(lab *l)
{
    signals_evaluate_next(l);
    inspection *i = g_new(inspection, 1);
    i->values = g_memdup2(l->values, l->wired->nodes->len * sizeof *l->values);
    return i;
}

inspection *inspect_at(lab *l, uint64_t clock)
{
    if (clock < history_first_clock(l) || clock > history_last_clock(l))
        return NULL;
    uint64_t now = l->clock;
    history_seek(l, clock);
    inspection *i = inspect_now(l);
    history_seek(l, now);
    return i;
}

void inspection_free(inspection *i)
{
    g_free(i->values);
    g_free(i);
}

uint64_t inspection_value(const inspection *i, net_id node)
{
    return i->values[node];
}
