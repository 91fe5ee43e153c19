/* Matrix power: entry (u, v) of the k-th power of the adjacency matrix counts the walks of k steps
 * from u to v. Repeated squaring reaches it in log2(k) products. */
#include "kernels/arith/plain.h"
#include "kernels/walks/walks.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    const size_t n = g.n;
    uint64_t *matrix = wb_alloc_zeroed(context, n * n, sizeof *matrix);
    uint64_t *ways = wb_alloc(context, n, sizeof *ways);
    if (!matrix || !ways)
        return WB_UNABLE;
    const uint64_t one = 1 % g.mod;
    for (size_t e = 0; e < g.edges; e++) {
        uint64_t *entry = &matrix[g.from[e] * n + g.to[e]];
        *entry = wb_add_mod(*entry, one, g.mod);
    }
    wb_walks_first_layer(&g, ways);
    WB_TRY(wb_plain_power(context, n, matrix, g.k, g.mod, ways));
    answer->residue = wb_walks_total(&g, ways);
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    return (wb_cost){.seconds = wb_walks_layer_seconds(&g) +
                                wb_plain_power_seconds(g.n, (double)g.k, g.mod),
                     .bytes = 8.0 * g.n * (2.0 * g.n + 1)};
}

const wb_algorithm wb_walks_matpow = {
    .name = "matpow",
    .time = "O(n^3 log k)",
    .space = "O(n^2)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_PRODUCT,
    .estimate = estimate,
    .solve = solve,
};
