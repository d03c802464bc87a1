#include "import/hdl/graph.h"

typedef struct {
    uint32_t from, to;
} edge;

static void add_edge(GArray *edges, uint32_t from, uint32_t to)
{
    edge e = {from, to};
    const edge *last = edges->len ? &g_array_index(edges, edge, edges->len - 1) : NULL;
    if (to != HDL_NO_CELL && !(last && last->from == from && last->to == to))
        g_array_append_val(edges, e);
}

static GArray *list_edges(const hdl_lowering *l, bool through_state)
{
    GArray *edges = g_array_new(false, false, sizeof(edge));
    uint32_t cell_count = l->c->cells->len;
    for (uint32_t i = 0; i < cell_count; i++) {
        const hdl_cell *cell = HDL_CELL(l->c, i);
        if (!through_state && !hdl_is_logic(cell))
            continue;
        for (unsigned k = 0; k < HDL_INPUTS; k++)
            for (uint32_t b = 0; b < cell->in[k].width; b++)
                add_edge(edges, i, hdl_driver(l, cell->in[k].bits[b]));
        if (through_state && cell->kind == HDL_READ)
            add_edge(edges, i, cell_count + cell->index);
        if (cell->kind == HDL_WRITE || cell->kind == HDL_FILL)
            add_edge(edges, cell_count + cell->index, i);
    }
    return edges;
}

// Tarjan's algorithm, with its own stack because chains of logic can be very long.
typedef struct {
    hdl_graph *g;
    uint32_t *number, *low, *next_edge, *path, *open;
    uint32_t numbered, depth, open_count, ordered;
} search;

static void enter(search *s, uint32_t v)
{
    s->number[v] = s->low[v] = ++s->numbered;
    s->next_edge[v] = s->g->first[v];
    s->path[s->depth++] = v;
    s->open[s->open_count++] = v;
}

static void leave(search *s, uint32_t v)
{
    if (--s->depth > 0)
        s->low[s->path[s->depth - 1]] = MIN(s->low[s->path[s->depth - 1]], s->low[v]);
    if (s->low[v] != s->number[v])
        return;
    uint32_t start = s->ordered, member;
    do {
        member = s->open[--s->open_count];
        s->number[member] = UINT32_MAX;
        s->g->component[member] = start;
        s->g->order[s->ordered++] = member;
    } while (member != v);
}

static void find_components(hdl_graph *g)
{
    size_t n = g->count;
    g_autofree uint32_t *room = g_new0(uint32_t, 5 * n + 1);
    search s = {g, room, room + n, room + 2 * n, room + 3 * n, room + 4 * n, 0, 0, 0, 0};
    for (uint32_t root = 0; root < g->count; root++) {
        if (!s.number[root])
            enter(&s, root);
        while (s.depth > 0) {
            uint32_t v = s.path[s.depth - 1];
            if (s.next_edge[v] == g->first[v + 1]) {
                leave(&s, v);
                continue;
            }
            uint32_t w = g->edges[s.next_edge[v]++];
            if (s.number[w])
                s.low[v] = MIN(s.low[v], s.number[w]);
            else
                enter(&s, w);
        }
    }
}

hdl_graph *hdl_graph_new(const hdl_lowering *l, bool through_state)
{
    g_autoptr(GArray) edges = list_edges(l, through_state);
    hdl_graph *g = g_new0(hdl_graph, 1);
    g->count = l->c->cells->len + (through_state ? l->c->columns->len : 0);
    g->first = g_new0(uint32_t, g->count + 2);
    g->edges = g_new0(uint32_t, edges->len + 1);
    g->order = g_new0(uint32_t, g->count + 1);
    g->component = g_new0(uint32_t, g->count + 1);

    for (uint32_t i = 0; i < edges->len; i++)
        g->first[g_array_index(edges, edge, i).from + 2]++;
    for (uint32_t v = 0; v < g->count; v++)
        g->first[v + 2] += g->first[v + 1];
    for (uint32_t i = 0; i < edges->len; i++) {
        edge e = g_array_index(edges, edge, i);
        g->edges[g->first[e.from + 1]++] = e.to;
    }
    find_components(g);
    return g;
}

void hdl_graph_free(hdl_graph *g)
{
    g_free(g->first);
    g_free(g->edges);
    g_free(g->order);
    g_free(g->component);
    g_free(g);
}

uint32_t hdl_component_size(const hdl_graph *g, uint32_t start)
{
    uint32_t end = start + 1;
    while (end < g->count && g->component[g->order[end]] == start)
        end++;
    return end - start;
}

bool hdl_component_is_loop(const hdl_graph *g, uint32_t start)
{
    uint32_t v = g->order[start];
    for (uint32_t e = g->first[v]; e < g->first[v + 1]; e++)
        if (g->component[g->edges[e]] == start)
            return true;
    return false;
}
