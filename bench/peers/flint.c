/* FLINT: nmod_mat_mul, which picks its own method, squares the matrix and applies it to one row. */
#include <flint/flint.h>
#include <flint/nmod_mat.h>
#include <math.h>

#include "bench/peers/peers.h"
#include "kernels/walks/walks.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    if (flint_get_num_threads() != (int)context->threads)
        flint_set_num_threads((int)context->threads);
    nmod_mat_t matrix, square, ways, product;
    nmod_mat_init(matrix, g.n, g.n, g.mod);
    nmod_mat_init(square, g.n, g.n, g.mod);
    nmod_mat_init(ways, 1, g.n, g.mod);
    nmod_mat_init(product, 1, g.n, g.mod);
    for (size_t e = 0; e < g.edges; e++) {
        uint64_t *entry = &nmod_mat_entry(matrix, g.from[e], g.to[e]);
        *entry = *entry + 1 == g.mod ? 0 : *entry + 1;
    }
    wb_walks_first_layer(&g, &nmod_mat_entry(ways, 0, 0));
    for (uint64_t k = g.k; k > 0; k /= 2) {
        if (k % 2) {
            nmod_mat_mul(product, ways, matrix);
            nmod_mat_swap(ways, product);
        }
        if (k > 1) {
            nmod_mat_mul(square, matrix, matrix);
            nmod_mat_swap(matrix, square);
        }
    }
    answer->residue = wb_walks_total(&g, &nmod_mat_entry(ways, 0, 0));
    nmod_mat_clear(matrix);
    nmod_mat_clear(square);
    nmod_mat_clear(ways);
    nmod_mat_clear(product);
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    return (wb_cost){.seconds = 1e-6 + pow(g.n + 4.0, 3) * log2((double)g.k + 2) * 6e-10,
                     .bytes = 24.0 * g.n * g.n};
}

const wb_algorithm wb_flint = {
    .name = "flint",
    .time = "O(n^2.81 log k)",
    .space = "O(n^2)",
    .kind = WB_FOREIGN,
    .estimate = estimate,
    .solve = solve,
};
