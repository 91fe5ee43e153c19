/* The DP of `table` in two layers: a step needs only the one before it. */
#include <string.h>

#include "kernels/arith/plain.h"
#include "kernels/walks/walks.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    uint64_t *layer = wb_alloc(context, g.n, sizeof *layer);
    uint64_t *next = wb_alloc(context, g.n, sizeof *next);
    if (!layer || !next)
        return WB_UNABLE;
    wb_walks_first_layer(&g, layer);
    for (uint64_t step = 0; step < g.k; step++) {
        memset(next, 0, g.n * sizeof *next);
        for (size_t e = 0; e < g.edges; e++)
            next[g.to[e]] = wb_add_mod(next[g.to[e]], layer[g.from[e]], g.mod);
        WB_SWAP(layer, next);
    }
    answer->residue = wb_walks_total(&g, layer);
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    return (wb_cost){.seconds = 1e-7 + g.n * 5e-10 + (double)g.k * wb_walks_layer_seconds(&g),
                     .bytes = 16.0 * g.n};
}

const wb_algorithm wb_walks_rolling = {
    .name = "rolling",
    .time = "O(k m)",
    .space = "O(n)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_LAYERS,
    .estimate = estimate,
    .solve = solve,
};
