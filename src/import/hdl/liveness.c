// Which cells go into the netlist. Synthesis drops what reaches no output, so a fault there is no
// error; but sound logic stays, for users to look at.
#include "import/hdl/graph.h"

static void keep_visited(hdl_lowering *l, const graph *g)
{
    for (uint32_t i = 0; i < g->order->len; i++)
        l->kept[GRAPH_ORDER(g, i)] = true;
}

void hdl_keep_live(hdl_lowering *l)
{
    g_autoptr(graph) g = hdl_graph_new(l, true);
    l->kept = g_new0(bool, g->count + 1);
    for (uint32_t i = 0; i < l->pins->len; i++) {
        hdl_vec value = HDL_PIN(l, i)->value;
        for (uint32_t b = 0; b < value.width; b++)
            if (hdl_driver(l, value.bits[b]) != HDL_NO_CELL)
                graph_visit(g, hdl_driver(l, value.bits[b]));
    }
    keep_visited(l, g);
}

// For each vertex, whether it depends on a fault.
static bool *find_unsound(const hdl_lowering *l)
{
    g_autoptr(graph) g = hdl_graph_new(l, true);
    hdl_graph_visit_all(g);
    bool *unsound = g_new0(bool, g->count + 1);
    for (uint32_t start = 0, end; start < g->count; start = end) {
        end = graph_component_end(g, start);
        bool any = false;
        for (uint32_t i = start; i < end; i++) {
            uint32_t v = GRAPH_ORDER(g, i);
            any |= v < l->faults->len && HDL_FAULT(l, v) != HDL_SOUND;
            for (uint32_t e = g->first[v]; e; e = GRAPH_EDGE(g, e)->next)
                any |= unsound[GRAPH_EDGE(g, e)->to];
        }
        for (uint32_t i = start; i < end; i++)
            unsound[GRAPH_ORDER(g, i)] = any;
    }
    return unsound;
}

void hdl_keep_named(hdl_lowering *l)
{
    g_autofree bool *unsound = find_unsound(l);
    g_autoptr(graph) g = hdl_graph_new(l, true);
    for (uint32_t i = 0; i < l->c->signals->len; i++) {
        hdl_vec value = HDL_SIGNAL(l->c, i)->value;
        for (uint32_t b = 0; b < value.width; b++) {
            uint32_t cell = hdl_driver(l, value.bits[b]);
            if (cell != HDL_NO_CELL && !unsound[cell])
                graph_visit(g, cell);
        }
    }
    keep_visited(l, g);
}
