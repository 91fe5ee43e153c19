/* Bottom-up DP that keeps every row: the paths to a cell are those to the cell above plus those to
 * the cell on the left, as far as their letters allow. */
#include "kernels/arith/plain.h"
#include "kernels/maze/maze.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_maze maze = wb_maze_of(instance);
    const size_t height = wb_maze_height(&maze), width = maze.columns;
    uint64_t *paths = wb_alloc(context, wb_size_product(height, width), sizeof *paths);
    if (!paths)
        return WB_UNABLE;

    const char *cells_above = NULL;
    uint64_t here = 0;
    for (size_t row = 0; row < height; row++) {
        const char *cells = wb_maze_row(&maze, row);
        uint64_t from_left = row == 0 ? 1 % maze.mod : 0;
        for (size_t column = 0; column < width; column++) {
            const size_t at = row * width + column;
            const uint64_t from_above =
                row ? paths[at - width] * wb_goes_down(cells_above[column]) : 0;
            paths[at] = here = wb_add_mod(from_left, from_above, maze.mod);
            from_left = here * wb_goes_right(cells[column]);
        }
        cells_above = cells;
    }
    answer->residue = wb_maze_has_exit(&maze) ? here : 0;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_maze maze = wb_maze_of(instance);
    return (wb_cost){.seconds = 6e-8 + wb_maze_area(&maze) * 2.4e-9,
                     .bytes = 8 * wb_maze_area(&maze)};
}

const wb_algorithm wb_maze_table = {
    .name = "table",
    .time = "O(r c repeat)",
    .space = "O(r c repeat)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_LAYERS,
    .estimate = estimate,
    .solve = solve,
};
