// Tarjan's strongly connected components, with a stack of its own since chains can be any length.
#include "base/graph.h"

typedef struct {
    uint32_t vertex, edge, number;
} frame;

graph *graph_new(uint32_t count)
{
    graph *g = g_new(graph, 1);
    *g = (graph){.count = count,
                 .first = g_new0(uint32_t, count),
                 .edges = g_array_new(FALSE, TRUE, sizeof(graph_edge)),
                 .order = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                 .component = g_new0(uint32_t, count),
                 .low = g_new0(uint32_t, count)};
    g_array_set_size(g->edges, 1);
    return g;
}

void graph_free(graph *g)
{
    g_free(g->first);
    g_array_unref(g->edges);
    g_array_unref(g->order);
    g_free(g->component);
    g_free(g->low);
    g_free(g);
}

void graph_add(graph *g, uint32_t from, uint32_t to)
{
    g_array_append_vals(g->edges, &(graph_edge){to, g->first[from]}, 1);
    g->first[from] = g->edges->len - 1;
}

static void enter(graph *g, GArray *path, GArray *open, uint32_t vertex)
{
    g->low[vertex] = ++g->visited;
    g_array_append_vals(path, &(frame){vertex, g->first[vertex], g->visited}, 1);
    g_array_append_val(open, vertex);
}

static void close_component(graph *g, GArray *open, frame head)
{
    uint32_t vertex;
    do {
        vertex = g_array_index(open, uint32_t, open->len - 1);
        g_array_set_size(open, open->len - 1);
        g->component[vertex] = head.number;
        g_array_append_val(g->order, vertex);
    } while (vertex != head.vertex);
}

void graph_visit(graph *g, uint32_t root)
{
    if (g->low[root])
        return;
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(frame));
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    enter(g, path, open, root);
    while (path->len) {
        frame *top = &g_array_index(path, frame, path->len - 1);
        if (!top->edge) {
            if (g->low[top->vertex] == top->number)
                close_component(g, open, *top);
            g_array_set_size(path, path->len - 1);
            continue;
        }
        uint32_t to = GRAPH_EDGE(g, top->edge)->to;
        if (!g->low[to]) {
            enter(g, path, open, to); // the same edge is looked at again on the way back
            continue;
        }
        if (!g->component[to])
            g->low[top->vertex] = MIN(g->low[top->vertex], g->low[to]);
        top->edge = GRAPH_EDGE(g, top->edge)->next;
    }
}

uint32_t graph_component_end(const graph *g, uint32_t start)
{
    uint32_t end = start + 1;
    while (end < g->order->len &&
           g->component[GRAPH_ORDER(g, end)] == g->component[GRAPH_ORDER(g, start)])
        end++;
    return end;
}
