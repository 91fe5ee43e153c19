/* Breadth-first search: the queue holds the end of every walk so far, one level at a time.
 * Walks that meet are not merged; merging them is what turns this into `rolling`. */
#include "kernels/walks/walks.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    wb_adjacency out;
    WB_TRY(wb_adjacency_build(context, &g, &out));
    WB_LIST(uint32_t) level = {0}, next = {0};

    for (uint32_t node = 0; node < g.n; node++)
        if (wb_node_matches(g.source, node))
            WB_PUSH(context, level, node);
    for (uint64_t step = 0; step < g.k && level.count > 0; step++) {
        next.count = 0;
        for (size_t i = 0; i < level.count; i++) {
            const uint32_t node = level.items[i], end = out.start[node + 1];
            for (uint32_t e = out.start[node]; e < end; e++)
                WB_PUSH(context, next, out.neighbours[e]);
        }
        WB_SWAP(level, next);
    }

    uint64_t count = 0;
    for (size_t i = 0; i < level.count; i++)
        count += wb_node_matches(g.target, level.items[i]);
    answer->residue = count % g.mod;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    return wb_cost_sum(wb_adjacency_cost(&g),
                       wb_breadth_first_cost(wb_walks_tree(context, &g), 2e-9, sizeof(uint32_t)));
}

const wb_algorithm wb_walks_bfs = {
    .name = "bfs",
    .time = "O(degree^k)",
    .space = "O(degree^k)",
    .kind = WB_PLAIN,
    .uses = WB_USES_BREADTH_FIRST,
    .enumerates = true,
    .estimate = estimate,
    .solve = solve,
};
