/* The rolling DP, tuned: see series.h and its engines. */
#include "kernels/walks/series.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    return wb_walks_series(context, &g, g.k, &answer->residue, 1);
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    return wb_walks_series_cost(context, &g, g.k);
}

const wb_algorithm wb_walks_rolling_fast = {
    .name = "rolling-fast",
    .time = "O(k m)",
    .space = "O(n + m)",
    .kind = WB_TUNED,
    .uses = WB_USES_FAST_LAYERS,
    .estimate = estimate,
    .solve = solve,
};
