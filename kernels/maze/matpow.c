/* Matrix power on the graph of cells. Down from the last row leads to the first, so one copy of the
 * grid serves for any `repeat`. Every path takes columns - 1 steps right, so the walks of the right
 * length that end in the last cell are exactly the paths through the whole stack. */
#include "kernels/arith/plain.h"
#include "kernels/maze/maze.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_maze maze = wb_maze_of(instance);
    const size_t size = (size_t)maze.rows * maze.columns;
    uint64_t *matrix = wb_alloc_zeroed(context, wb_size_product(size, size), sizeof *matrix);
    uint64_t *paths = wb_alloc_zeroed(context, size, sizeof *paths);
    if (!matrix || !paths)
        return WB_UNABLE;
    const uint64_t one = 1 % maze.mod;
    for (size_t cell = 0; cell < size; cell++) {
        if (wb_goes_right(maze.cells[cell]) && (cell + 1) % maze.columns != 0)
            matrix[cell * size + cell + 1] = one;
        if (wb_goes_down(maze.cells[cell]))
            matrix[cell * size + (cell + maze.columns) % size] = one;
    }
    paths[0] = one;
    const wb_u128 steps = (wb_u128)maze.rows * maze.repeat - 1 + (maze.columns - 1);
    WB_TRY(wb_plain_power(context, size, matrix, steps, maze.mod, paths));
    answer->residue = wb_maze_has_exit(&maze) ? paths[size - 1] : 0;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_maze maze = wb_maze_of(instance);
    const double size = (double)maze.rows * maze.columns;
    const double steps = (double)maze.rows * (double)maze.repeat + maze.columns;
    /* A power links each cell to at most one cell a column, and the product skips the zeros. */
    return (wb_cost){.seconds =
                         2e-7 + wb_plain_power_seconds(size, steps, maze.mod) / maze.rows / 2,
                     .bytes = 8 * size * (2 * size + 1)};
}

const wb_algorithm wb_maze_matpow = {
    .name = "matpow",
    .time = "O((r c)^3 log(r repeat + c))",
    .space = "O((r c)^2)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_PRODUCT,
    .estimate = estimate,
    .solve = solve,
};
