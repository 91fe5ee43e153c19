/* Exact counts as a careful user of GMP would write them: an mpz for each node or column, which
 * keeps its memory from step to step, and no copy or addition that can be avoided. */
#include "bench/peers/peers.h"
#include "kernels/arith/integers.h"
#include "kernels/maze/maze.h"
#include "kernels/walks/walks.h"

static wb_cost only_exact(wb_context *context, const wb_instance *instance) {
    (void)context, (void)instance;
    return (wb_cost){.unsupported = "it gives only exact answers"};
}

/* Each node gathers from its sources, so that the sum stays in the cache. */
static wb_status count_walks(wb_context *context, const wb_instance *instance, double bits,
                             mpz_t count) {
    (void)bits;
    wb_walks g = wb_walks_of(instance);
    WB_SWAP(g.from, g.to);
    wb_adjacency sources;
    wb_integers both;
    WB_TRY(wb_adjacency_build(context, &g, &sources));
    WB_TRY(wb_integers_init(context, 2 * (size_t)g.n, &both));
    mpz_t *ways = both.items, *next = ways + g.n;
    for (uint32_t v = 0; v < g.n; v++)
        mpz_set_ui(ways[v], wb_node_matches(g.source, v));
    for (uint64_t step = 0; step < g.k; step++) {
        for (uint32_t v = 0; v < g.n; v++) {
            const uint32_t *source = &sources.neighbours[sources.start[v]],
                           degree = sources.start[v + 1] - sources.start[v];
            if (degree >= 2)
                mpz_add(next[v], ways[source[0]], ways[source[1]]);
            else if (degree == 1)
                mpz_set(next[v], ways[source[0]]);
            else
                mpz_set_ui(next[v], 0);
            for (uint32_t i = 2; i < degree; i++)
                mpz_add(next[v], next[v], ways[source[i]]);
        }
        WB_SWAP(ways, next);
    }
    mpz_set_ui(count, 0);
    for (uint32_t v = 0; v < g.n; v++)
        if (wb_node_matches(g.target, v))
            mpz_add(count, count, ways[v]);
    wb_integers_clear(both);
    return WB_OK;
}

static wb_cost walks_cost(wb_context *context, const wb_instance *instance, double bits) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    return (wb_cost){.seconds = (double)g.k * (double)g.edges * (1e-8 + bits * 4e-12),
                     .bytes = g.n * (bits / 4 + 64) + 4.0 * (double)g.edges};
}

const wb_algorithm wb_gmp_layers = {.name = "gmp",
                                    .time = "O(k^2 m)",
                                    .space = "O(k n)",
                                    .kind = WB_FOREIGN,
                                    .estimate = only_exact,
                                    .estimate_whole = walks_cost,
                                    .solve_whole = count_walks};

static wb_status count_paths(wb_context *context, const wb_instance *instance, double bits,
                             mpz_t count) {
    (void)bits;
    const wb_maze maze = wb_maze_of(instance);
    wb_integers row;
    WB_TRY(wb_integers_init(context, maze.columns, &row));
    mpz_set_ui(row.items[0], 1);
    for (size_t r = 0; r < wb_maze_height(&maze); r++) {
        const char *cells = wb_maze_row(&maze, r), *above = wb_maze_row(&maze, r - (r > 0));
        for (uint32_t c = 0; c < maze.columns; c++) {
            const bool from_above = r == 0 || wb_goes_down(above[c]),
                       from_left = c > 0 && wb_goes_right(cells[c - 1]);
            if (from_above && from_left)
                mpz_add(row.items[c], row.items[c], row.items[c - 1]);
            else if (from_left)
                mpz_set(row.items[c], row.items[c - 1]);
            else if (!from_above)
                mpz_set_ui(row.items[c], 0);
        }
    }
    mpz_mul_ui(count, row.items[maze.columns - 1], wb_maze_has_exit(&maze));
    wb_integers_clear(row);
    return WB_OK;
}

static wb_cost maze_cost(wb_context *context, const wb_instance *instance, double bits) {
    (void)context;
    const wb_maze maze = wb_maze_of(instance);
    return (wb_cost){.seconds = wb_maze_area(&maze) * (1e-8 + bits * 3e-12),
                     .bytes = maze.columns * (bits / 8 + 32)};
}

const wb_algorithm wb_gmp_row = {.name = "gmp",
                                 .time = "O(r c (r + c))",
                                 .space = "O(c (r + c))",
                                 .kind = WB_FOREIGN,
                                 .estimate = only_exact,
                                 .estimate_whole = maze_cost,
                                 .solve_whole = count_paths};
