/* Bottom-up DP that keeps every layer: ways[t][v] counts the walks of t steps that end at v, and
 * each edge u -> v adds ways[t][u] to ways[t + 1][v]. */
#include "kernels/arith/plain.h"
#include "kernels/walks/walks.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    uint64_t *ways =
        wb_alloc_zeroed(context, wb_size_product(wb_size_sum(g.k, 1), g.n), sizeof *ways);
    if (!ways)
        return WB_UNABLE;
    wb_walks_first_layer(&g, ways);
    for (uint64_t step = 0; step < g.k; step++) {
        const uint64_t *layer = &ways[step * g.n];
        uint64_t *next = &ways[(step + 1) * g.n];
        for (size_t e = 0; e < g.edges; e++)
            next[g.to[e]] = wb_add_mod(next[g.to[e]], layer[g.from[e]], g.mod);
    }
    answer->residue = wb_walks_total(&g, &ways[g.k * g.n]);
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    const double bytes = 8 * ((double)g.k + 1) * g.n;
    return (wb_cost){.seconds = 1e-7 + (double)g.k * wb_walks_layer_seconds(&g) + bytes * 1e-10,
                     .bytes = bytes};
}

const wb_algorithm wb_walks_table = {
    .name = "table",
    .time = "O(k m)",
    .space = "O(k n)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_LAYERS,
    .estimate = estimate,
    .solve = solve,
};
