/* The peers of a build with rival libraries. */
#include "bench/peers/peers.h"

#include <math.h>

#include "bench/peers/fflas.h"
#include "bench/worker/linked.h"
#include "kernels/walks/walks.h"

/* FFLAS-FFPACK is C++, so its descriptor is here. */
static wb_status solve_fflas(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    uint64_t *ways = wb_alloc(context, g.n, sizeof *ways);
    if (!ways)
        return WB_UNABLE;
    wb_walks_first_layer(&g, ways);
    wb_fflas_power(g.n, g.edges, g.from, g.to, g.k, g.mod, context->threads, ways);
    answer->residue = wb_walks_total(&g, ways);
    return WB_OK;
}

static wb_cost estimate_fflas(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    return (wb_cost){.seconds = 1e-6 + pow(g.n + 8.0, 3) * log2((double)g.k + 2) * 2e-10,
                     .bytes = 32.0 * g.n * g.n,
                     .unsupported = g.mod < 3 || g.mod > WB_FFLAS_LIMIT
                                        ? "its word-size fields take moduli from 3 to 2^31"
                                        : NULL};
}

const wb_algorithm wb_fflas = {
    .name = "fflas",
    .time = "O(n^2.81 log k)",
    .space = "O(n^2)",
    .kind = WB_FOREIGN,
    .estimate = estimate_fflas,
    .solve = solve_fflas,
};

#define PEER(problem, algorithm)                                                                   \
    { &wb_##problem##_kernels, &wb_##algorithm }
const wb_peer wb_peers[] = {PEER(walks, flint),
                            PEER(walks, flint_recurrence),
                            PEER(walks, gmp_layers),
                            PEER(maze, gmp_row),
                            PEER(walks, fflas),
                            PEER(walks, graphblas),
                            PEER(knight, stencil),
                            PEER(maze, scalar_row),
                            {0}};
