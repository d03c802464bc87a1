// Which cells go into the netlist. Synthesis drops what reaches no output, so a fault there is no
// error; but sound logic stays, for users to look at.
#include "import/hdl/graph.h"

static void keep_from(hdl_lowering *l, const hdl_graph *g)
{
    // Readers come last in the order, so going backwards meets them first.
    for (uint32_t end = g->count; end > 0;) {
        uint32_t start = g->component[g->order[end - 1]];
        bool kept = false;
        for (uint32_t i = start; i < end; i++)
            kept |= l->kept[g->order[i]];
        for (uint32_t i = start; i < end && kept; i++) {
            uint32_t v = g->order[i];
            l->kept[v] = true;
            for (uint32_t e = g->first[v]; e < g->first[v + 1]; e++)
                l->kept[g->edges[e]] = true;
        }
        end = start;
    }
}

void hdl_keep_live(hdl_lowering *l)
{
    g_autoptr(hdl_graph) g = hdl_graph_new(l, true);
    l->kept = g_new0(bool, g->count + 1);
    for (uint32_t i = 0; i < l->pins->len; i++) {
        hdl_vec value = HDL_PIN(l, i)->value;
        for (uint32_t b = 0; b < value.width; b++)
            if (hdl_driver(l, value.bits[b]) != HDL_NO_CELL)
                l->kept[hdl_driver(l, value.bits[b])] = true;
    }
    keep_from(l, g);
}

// For each vertex, whether it depends on a fault.
static bool *find_unsound(const hdl_lowering *l, const hdl_graph *g)
{
    bool *unsound = g_new0(bool, g->count + 1);
    for (uint32_t start = 0, size; start < g->count; start += size) {
        size = hdl_component_size(g, start);
        bool any = false;
        for (uint32_t i = start; i < start + size; i++) {
            uint32_t v = g->order[i];
            any |= v < l->faults->len && HDL_FAULT(l, v) != HDL_SOUND;
            for (uint32_t e = g->first[v]; e < g->first[v + 1]; e++)
                any |= unsound[g->edges[e]];
        }
        for (uint32_t i = start; i < start + size; i++)
            unsound[g->order[i]] = any;
    }
    return unsound;
}

void hdl_keep_named(hdl_lowering *l)
{
    g_autoptr(hdl_graph) g = hdl_graph_new(l, true);
    g_autofree bool *unsound = find_unsound(l, g);
    for (uint32_t i = 0; i < l->c->signals->len; i++) {
        hdl_vec value = HDL_SIGNAL(l->c, i)->value;
        for (uint32_t b = 0; b < value.width; b++) {
            uint32_t cell = hdl_driver(l, value.bits[b]);
            if (cell != HDL_NO_CELL && !unsound[cell])
                l->kept[cell] = true;
        }
    }
    keep_from(l, g);
}
