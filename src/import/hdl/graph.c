#include "import/hdl/graph.h"

static void add_edges(graph *g, const hdl_lowering *l, uint32_t cell, hdl_vec input)
{
    uint32_t last = HDL_NO_CELL;
    for (uint32_t b = 0; b < input.width; b++) {
        uint32_t driver = hdl_driver(l, input.bits[b]);
        if (driver != last && driver != HDL_NO_CELL)
            graph_add(g, cell, driver);
        last = driver;
    }
}

graph *hdl_graph_new(const hdl_lowering *l, bool through_state)
{
    uint32_t cell_count = l->c->cells->len;
    graph *g = graph_new(cell_count + (through_state ? l->c->columns->len : 0));
    for (uint32_t i = 0; i < cell_count; i++) {
        const hdl_cell *cell = HDL_CELL(l->c, i);
        if (!through_state && !hdl_is_logic(cell))
            continue;
        for (unsigned k = 0; k < HDL_INPUTS; k++)
            add_edges(g, l, i, cell->in[k]);
        if (through_state && cell->kind == HDL_READ)
            graph_add(g, i, cell_count + cell->index);
        if (cell->kind == HDL_WRITE || cell->kind == HDL_FILL)
            graph_add(g, cell_count + cell->index, i);
    }
    return g;
}

void hdl_graph_visit_all(graph *g)
{
    for (uint32_t v = 0; v < g->count; v++)
        graph_visit(g, v);
}
