/* The knight as a careful programmer would write it: two buffers with a border of zeros, no branch,
 * and an inner loop that the compiler vectorises. It runs backwards from ones, since forwards from
 * the start would slow it down with subnormal numbers. */
#include "bench/peers/peers.h"
#include "kernels/knight/knight.h"

static void step(const double *restrict in, double *restrict out, size_t n, size_t w) {
    for (size_t row = 2; row < n + 2; row++)
        for (size_t i = row * w + 2; i < row * w + 2 + n; i++)
            out[i] = ((in[i - 2 * w - 1] + in[i - 2 * w + 1]) + (in[i - w - 2] + in[i - w + 2]) +
                      ((in[i + w - 2] + in[i + w + 2]) + (in[i + 2 * w - 1] + in[i + 2 * w + 1]))) *
                     0.125;
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    const size_t n = board.n, width = n + 4;
    double *layer = wb_alloc_zeroed(context, width * width, sizeof *layer);
    double *next = wb_alloc_zeroed(context, width * width, sizeof *next);
    if (!layer || !next)
        return WB_UNABLE;
    for (size_t row = 2; row < n + 2; row++)
        for (size_t column = 2; column < n + 2; column++)
            layer[row * width + column] = 1;
    for (uint64_t t = 0; t < board.k; t++) {
        step(layer, next, n, width);
        WB_SWAP(layer, next);
    }
    answer->probability = (wb_scaled){layer[(board.row + 2) * width + board.column + 2], 0};
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_knight board = wb_knight_of(instance);
    const double squares = (board.n + 4.0) * (board.n + 4.0);
    return (wb_cost){.seconds = ((double)board.k + 1) * squares * 6e-10,
                     .bytes = 16 * squares,
                     .unsupported = (double)board.k > 30.0 * board.n * board.n
                                        ? "it has no exponent, and would underflow"
                                        : NULL};
}

const wb_algorithm wb_stencil = {
    .name = "stencil",
    .time = "O(k n^2)",
    .space = "O(n^2)",
    .kind = WB_FOREIGN,
    .estimate = estimate,
    .solve = solve,
};
