/* Memoised search: the paths from a cell to the last one are those from the cell on its right plus
 * those from the cell below, as far as its letter allows. Each is computed once, on demand. */
#include <string.h>

#include "kernels/arith/plain.h"
#include "kernels/maze/maze.h"

#define UNKNOWN UINT64_MAX /* never a residue */

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_maze maze = wb_maze_of(instance);
    const size_t height = wb_maze_height(&maze), width = maze.columns;
    uint64_t *paths = wb_alloc(context, wb_size_product(height, width), sizeof *paths);
    wb_cell *stack = wb_alloc(context, wb_size_sum(height, width), sizeof *stack);
    if (!paths || !stack)
        return WB_UNABLE;
    memset(paths, 0xFF, height * width * sizeof *paths);
    paths[height * width - 1] = wb_maze_has_exit(&maze) % maze.mod;

    size_t depth = 0;
    if (paths[0] == UNKNOWN)
        stack[depth++] = (wb_cell){0, 0};
    while (depth > 0) {
        const wb_cell at = stack[depth - 1];
        const char cell = wb_maze_row(&maze, at.row)[at.column];
        uint64_t *here = &paths[at.row * width + at.column];
        const uint64_t right = at.column + 1 < width && wb_goes_right(cell) ? here[1] : 0;
        const uint64_t down = at.row + 1 < height && wb_goes_down(cell) ? here[width] : 0;
        if (right == UNKNOWN) {
            stack[depth++] = (wb_cell){at.row, at.column + 1};
        } else if (down == UNKNOWN) {
            stack[depth++] = (wb_cell){at.row + 1, at.column};
        } else {
            *here = wb_add_mod(right, down, maze.mod);
            depth--;
        }
    }
    answer->residue = paths[0];
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_maze maze = wb_maze_of(instance);
    const double area = wb_maze_area(&maze);
    return (wb_cost){.seconds = 1e-7 + area * 1e-8,
                     .bytes = 8 * area + sizeof(wb_cell) * (area / maze.columns + maze.columns)};
}

const wb_algorithm wb_maze_memo = {
    .name = "memo",
    .time = "O(r c repeat)",
    .space = "O(r c repeat)",
    .kind = WB_PLAIN,
    .uses = WB_USES_MEMO,
    .estimate = estimate,
    .solve = solve,
};
