#include "sim/engine/gate.h"

#include "netlist/build.h"
#include "netlist/passes.h"
#include "netlist/rewrite.h"

enum { GROUP = 8 }; // terms behind one test; the groups are grouped again

// In the new netlist: a one-bit value, and a held one that is 1 whenever it is.
typedef struct {
    net_id value, possible;
} term;

typedef struct {
    const netlist *n;
    const bool *varying;
    net_rewrite copy;
    uint32_t *readers;
    net_id *possible; // for each one-bit node
} gating;

static bool is_varying_or(const gating *g, net_id id)
{
    return g->varying[id] && net_at(g->n, id)->op == NET_OR && net_width(g->n, id) == 1;
}

static net_id find_possible(gating *g, net_id id)
{
    const net_node *node = net_at(g->n, id);
    netlist *to = g->copy.to;
    if (!g->varying[id])
        return net_rewrite_node(&g->copy, id);
    if (node->op == NET_AND || node->op == NET_OR)
        return net_binary(to, node->op, g->possible[node->in[0]], g->possible[node->in[1]]);
    return net_const(to, 1, 1);
}

// The terms of the OR at `root`, left to right.
static GArray *find_terms(gating *g, net_id root)
{
    GArray *terms = g_array_new(FALSE, FALSE, sizeof(term));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(net_id));
    g_array_append_val(stack, root);
    while (stack->len) {
        net_id id = g_array_index(stack, net_id, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        const net_id *in = net_at(g->n, id)->in;
        if (id == root || (is_varying_or(g, id) && g->readers[id] == 1))
            g_array_append_vals(stack, (net_id[]){in[1], in[0]}, 2);
        else
            g_array_append_vals(terms, &(term){net_rewrite_node(&g->copy, id), g->possible[id]}, 1);
    }
    return terms;
}

static term join(netlist *to, const term *terms, unsigned count)
{
    term all = terms[0];
    for (unsigned i = 1; i < count; i++)
        all = (term){net_or(to, all.value, terms[i].value),
                     net_or(to, all.possible, terms[i].possible)};
    return (term){net_and(to, all.possible, all.value), all.possible};
}

static void regroup(gating *g, net_id root)
{
    netlist *to = g->copy.to;
    g_autoptr(GArray) found = find_terms(g, root);
    term *terms = (term *)(void *)found->data;
    net_id always = net_const(to, 1, 0); // the terms that nothing held can rule out
    unsigned count = 0;
    for (unsigned i = 0; i < found->len; i++) {
        if (terms[i].possible == net_const(to, 1, 1))
            always = net_or(to, always, terms[i].value);
        else
            terms[count++] = terms[i];
    }
    if (count < GROUP)
        return;
    for (; count > 1; count = (count + GROUP - 1) / GROUP) {
        for (unsigned i = 0; i < count; i += GROUP)
            terms[i / GROUP] = join(to, terms + i, MIN(GROUP, count - i));
    }
    g->copy.map[root] = net_or(to, always, terms[0].value);
    if (always == net_const(to, 1, 0))
        g->possible[root] = terms[0].possible;
}

static void count_root(net_id root, void *readers)
{
    ((uint32_t *)readers)[root] += 2;
}

netlist *gate_wide_ors(const netlist *n, const bool *varying)
{
    g_autofree uint32_t *readers = g_new0(uint32_t, n->nodes->len);
    g_autofree net_id *possible = g_new0(net_id, n->nodes->len);
    gating g = {n, varying, net_rewrite_begin(n), readers, possible};
    g.copy.flatten = true;
    net_rewrite_inputs(&g.copy);

    // An OR that only one other OR reads is a part of that one.
    net_each_root(n, count_root, readers);
    for (net_id id = 1; id < n->nodes->len; id++) {
        for (int i = 0; i < 3; i++)
            readers[net_at(n, id)->in[i]] += is_varying_or(&g, id) ? 1 : 2;
    }
    for (net_id id = 1; id < n->nodes->len; id++) {
        if (net_width(n, id) == 1)
            possible[id] = find_possible(&g, id);
        if (is_varying_or(&g, id) && readers[id] > 1)
            regroup(&g, id);
    }
    net_rewrite_outputs(&g.copy);
    g_autoptr(netlist) gated = net_rewrite_finish(&g.copy, false);
    return net_sweep(gated);
}
