/* What the plain algorithms share: adjacency lists, and the two ends of a layered count. */
#include <math.h>

#include "kernels/arith/plain.h"
#include "kernels/walks/walks.h"

wb_status wb_adjacency_build(wb_context *context, const wb_walks *g, wb_adjacency *lists) {
    uint32_t *start = wb_alloc_zeroed(context, (size_t)g->n + 1, sizeof *start);
    uint32_t *neighbours = wb_alloc(context, g->edges, sizeof *neighbours);
    if (!start || !neighbours)
        return WB_UNABLE;
    /* A counting sort: `start` holds the end of each list, and moves down as the list fills. */
    for (size_t e = 0; e < g->edges; e++)
        start[g->from[e]]++;
    for (uint32_t v = 0; v < g->n; v++)
        start[v + 1] += start[v];
    for (size_t e = g->edges; e-- > 0;)
        neighbours[--start[g->from[e]]] = g->to[e];
    *lists = (wb_adjacency){start, neighbours};
    return WB_OK;
}

wb_cost wb_adjacency_cost(const wb_walks *g) {
    return (wb_cost){.seconds = 3 * wb_walks_layer_seconds(g),
                     .bytes = 4 * ((double)g->n + (double)g->edges)};
}

void wb_walks_first_layer(const wb_walks *g, uint64_t *layer) {
    const uint64_t one = 1 % g->mod;
    for (uint32_t v = 0; v < g->n; v++)
        layer[v] = wb_node_matches(g->source, v) ? one : 0;
}

uint64_t wb_walks_total(const wb_walks *g, const uint64_t *layer) {
    if (g->target != WB_ALL_NODES)
        return layer[g->target];
    uint64_t total = 0;
    for (uint32_t v = 0; v < g->n; v++)
        total = wb_add_mod(total, layer[v], g->mod);
    return total;
}

double wb_walks_layer_seconds(const wb_walks *g) {
    /* Random access slows down as the layers outgrow one cache after another. */
    const double per_edge = 1e-9 * fmin(fmax(1, sqrt(g->n / 3e4)), 10);
    return 5e-9 + (double)g->edges * per_edge + g->n * 1e-10;
}
