/* Bottom-up DP that keeps every layer: layer t holds each square's chance to survive t moves. */
#include "kernels/knight/knight.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    const size_t n = board.n, squares = n * n;
    double *chance = wb_alloc(context, wb_size_product(board.k + 1, squares), sizeof *chance);
    if (!chance)
        return WB_UNABLE;
    for (size_t i = 0; i < squares; i++)
        chance[i] = 1;
    int64_t exponent = 0;
    for (uint64_t t = 0; t < board.k; t++)
        wb_knight_step(n, &chance[t * squares], &chance[(t + 1) * squares], &exponent);
    const double *last = &chance[board.k * squares];
    answer->probability = (wb_scaled){last[board.row * n + board.column], exponent};
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_knight board = wb_knight_of(instance);
    const double bytes = 8 * ((double)board.k + 1) * board.n * board.n;
    return (wb_cost){.seconds =
                         1e-7 + (double)board.k * wb_knight_step_seconds(&board) + bytes * 1e-10,
                     .bytes = bytes};
}

const wb_algorithm wb_knight_table = {
    .name = "table",
    .time = "O(k n^2)",
    .space = "O(k n^2)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_LAYERS,
    .estimate = estimate,
    .solve = solve,
};
