/* The power of the grid's transfer matrix. Entry (a, b) counts the paths that enter the grid at the
 * top of column a and leave it at the bottom of column b. One more column counts those that stop in
 * the last cell; its row is zero, so only stops in the last copy survive the power. */
#include <string.h>

#include "core/parallel.h"
#include "kernels/arith/power.h"
#include "kernels/maze/maze.h"

enum { EXITS_PER_TASK = 128 };

typedef struct {
    wb_maze maze;
    wb_matrix matrix;
    const wb_matrix_kernels *kernels;
} transfer;

/* From the bottom row up, row a of the matrix holds the paths from column a to each exit. The exits
 * do not depend on each other, and a stretch of them stays in the cache. */
static void fill_exits(void *shared, size_t task, unsigned thread) {
    (void)thread;
    const transfer *t = shared;
    const size_t columns = t->maze.columns, first = task * EXITS_PER_TASK;
    const size_t end = WB_MIN(first + EXITS_PER_TASK, wb_round_up(columns + 1, WB_MATRIX_PADDING));
    for (size_t row = t->maze.rows; row-- > 0;) {
        for (size_t a = WB_MIN(columns, end); a-- > 0;) {
            const size_t from = WB_MAX(first, a - a % WB_MATRIX_PADDING); /* no path goes left */
            const char cell = t->maze.cells[row * columns + a];
            wb_word *paths = wb_matrix_row(t->matrix, a);
            if (!wb_goes_down(cell))
                memset(paths + from, 0, (end - from) * sizeof *paths);
            if (wb_goes_right(cell)) /* from the last column, this adds the zero row */
                t->kernels->add(paths + from, paths + t->matrix.stride + from, paths + from,
                                end - from, false, t->maze.mod);
            if (row + 1 == t->maze.rows && a + 1 == columns && columns < end)
                paths[columns] = cell != WB_WALL && t->maze.mod > 1;
        }
    }
}

static double filling_seconds(const wb_context *context, const wb_maze *maze) {
    return (double)maze->rows * maze->columns *
           (7e-9 + wb_simd_seconds(context, maze->columns * 1.4e-10));
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    transfer t = {.maze = wb_maze_of(instance),
                  .kernels = WB_PICK_SIMD(context, wb_matrix_kernels)};
    const size_t columns = t.maze.columns;
    WB_TRY(wb_matrix_new(context, columns + 1, &t.matrix));
    wb_word *paths = wb_vector_new(context, t.matrix);
    if (!paths)
        return WB_UNABLE;
    paths[0] = t.maze.mod > 1;
    for (size_t a = 0; a < columns; a++)
        wb_matrix_row(t.matrix, a)[a] = paths[0];
    wb_parallel_for(wb_threads_for(context, filling_seconds(context, &t.maze)),
                    columns / EXITS_PER_TASK + 1, fill_exits, &t);
    WB_TRY(wb_fast_power(context, t.matrix, true, t.maze.repeat, t.maze.mod, paths));
    answer->residue = paths[columns];
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    return wb_cost_sum(
        (wb_cost){.seconds = filling_seconds(context, &maze)},
        wb_fast_power_cost(context, (size_t)maze.columns + 1, true, maze.repeat, maze.mod));
}

const wb_algorithm wb_maze_matpow_fast = {
    .name = "matpow-fast",
    .time = "O(r c^2 + c^3 log repeat)",
    .space = "O(c^2)",
    .kind = WB_TUNED,
    .uses = WB_USES_FAST_PRODUCT,
    .estimate = estimate,
    .solve = solve,
};
