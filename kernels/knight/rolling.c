/* The DP of `table` in two layers: a step needs only the one before it. */
#include "kernels/knight/knight.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    const size_t n = board.n;
    double *layer = wb_alloc(context, n * n, sizeof *layer);
    double *next = wb_alloc(context, n * n, sizeof *next);
    if (!layer || !next)
        return WB_UNABLE;
    for (size_t i = 0; i < n * n; i++)
        layer[i] = 1;
    int64_t exponent = 0;
    for (uint64_t t = 0; t < board.k; t++) {
        wb_knight_step(n, layer, next, &exponent);
        WB_SWAP(layer, next);
    }
    answer->probability = (wb_scaled){layer[board.row * n + board.column], exponent};
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_knight board = wb_knight_of(instance);
    return (wb_cost){.seconds = 1e-7 + ((double)board.k + 0.2) * wb_knight_step_seconds(&board),
                     .bytes = 16.0 * board.n * board.n};
}

const wb_algorithm wb_knight_rolling = {
    .name = "rolling",
    .time = "O(k n^2)",
    .space = "O(n^2)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_LAYERS,
    .estimate = estimate,
    .solve = solve,
};
