/* The DP of `table` in one row, which holds the paths that enter each column from above. A letter
 * multiplies by 0 or 1, since a branch on it would be mispredicted. */
#include "kernels/arith/plain.h"
#include "kernels/maze/maze.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_maze maze = wb_maze_of(instance);
    const size_t height = wb_maze_height(&maze);
    uint64_t *from_above = wb_alloc_zeroed(context, maze.columns, sizeof *from_above);
    if (!from_above)
        return WB_UNABLE;
    from_above[0] = 1 % maze.mod;

    uint64_t here = 0;
    for (size_t row = 0; row < height; row++) {
        const char *cells = wb_maze_row(&maze, row);
        uint64_t from_left = 0;
        for (uint32_t column = 0; column < maze.columns; column++) {
            const char cell = cells[column];
            here = wb_add_mod(from_left, from_above[column], maze.mod);
            from_left = here * wb_goes_right(cell);
            from_above[column] = here * wb_goes_down(cell);
        }
    }
    answer->residue = wb_maze_has_exit(&maze) ? here : 0;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_maze maze = wb_maze_of(instance);
    return (wb_cost){.seconds = 5e-8 + wb_maze_area(&maze) * 2e-9, .bytes = 8.0 * maze.columns};
}

const wb_algorithm wb_maze_rolling = {
    .name = "rolling",
    .time = "O(r c repeat)",
    .space = "O(c)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_LAYERS,
    .estimate = estimate,
    .solve = solve,
};
