/* What the families and the probes of `walks` share. */
#pragma once

#include "gen/probe.h"
#include "kernels/walks/walks.h"

/* A graph under construction. Its arrays come from malloc. */
typedef struct {
    wb_walks g;
    uint32_t *from, *to;
} wb_graph;

wb_status wb_graph_start(wb_graph *graph, uint64_t n, size_t most_edges, wb_error *error);

static inline void wb_graph_add(wb_graph *graph, uint64_t from, uint64_t to) {
    graph->from[graph->g.edges] = (uint32_t)from;
    graph->to[graph->g.edges++] = (uint32_t)to;
}

/* Chooses whichever ends are not `given` so that a walk of k steps joins them, if any does. The
 * source stays as it is if it will do. O(n + m) for any k. */
wb_status wb_choose_ends(wb_random *random, wb_walks *g, bool source_given, bool target_given,
                         wb_error *error);
