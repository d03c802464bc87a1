// The circuit's cells as a directed graph, each pointing at what it reads, and its strongly
// connected components.
#pragma once

#include "import/hdl/lowering.h"

typedef struct {
    uint32_t count;
    uint32_t *first; // vertex v has edges[first[v]] up to edges[first[v + 1]]
    uint32_t *edges;
    uint32_t *order;     // every vertex: each component together, and after those that it reads
    uint32_t *component; // for each vertex, where its component starts in `order`
} hdl_graph;

// Without `through_state`, only logic has edges. With it, a vertex follows the cells for each
// memory column, between its reads and its writes.
hdl_graph *hdl_graph_new(const hdl_lowering *l, bool through_state);
void hdl_graph_free(hdl_graph *g);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hdl_graph, hdl_graph_free)

// The size of the component that starts at `start` in `order`.
uint32_t hdl_component_size(const hdl_graph *g, uint32_t start);

bool hdl_component_is_loop(const hdl_graph *g, uint32_t start);
