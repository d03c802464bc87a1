// A directed graph of "needs" between numbered vertices, sorted so that what is needed comes first.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t to, next; // `next` is the vertex's next edge, or 0
} graph_edge;

typedef struct {
    uint32_t count;
    uint32_t *first; // each vertex's first edge, or 0
    GArray *edges;   // of graph_edge; the first is unused

    // Filled by graph_visit.
    GArray *order;       // of the vertices reached; those on one cycle are adjacent
    uint32_t *component; // the same for vertices on one cycle; 0 if not reached
    uint32_t *low;
    uint32_t visited;
} graph;

#define GRAPH_EDGE(g, e) (&g_array_index((g)->edges, graph_edge, e))
#define GRAPH_ORDER(g, i) g_array_index((g)->order, uint32_t, i)

graph *graph_new(uint32_t count);
void graph_free(graph *g);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(graph, graph_free)

void graph_add(graph *g, uint32_t from, uint32_t to);

// Appends to `order` all that `root` needs and is not there yet, and then `root`.
void graph_visit(graph *g, uint32_t root);

// The index in `order` after the component that starts at `start`.
uint32_t graph_component_end(const graph *g, uint32_t start);
