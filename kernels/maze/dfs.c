/* Depth-first search: follow every path, and count those that reach the last cell. A path goes
 * right while it can, and the stack holds the turns downwards that are still to try. */
#include "kernels/maze/maze.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_maze maze = wb_maze_of(instance);
    const size_t last_row = wb_maze_height(&maze) - 1;
    const uint32_t last_column = maze.columns - 1;
    WB_LIST(wb_cell) stack = {0};
    WB_PUSH(context, stack, ((wb_cell){0, 0}));
    uint64_t count = 0;

    while (stack.count > 0) {
        wb_cell at = stack.items[--stack.count];
        const char *cells = wb_maze_row(&maze, at.row);
        for (;; at.column++) {
            if (at.row < last_row && wb_goes_down(cells[at.column]))
                WB_PUSH(context, stack, ((wb_cell){at.row + 1, at.column}));
            if (at.column == last_column || !wb_goes_right(cells[at.column]))
                break;
        }
        count += at.row == last_row && at.column == last_column;
    }
    answer->residue = wb_maze_has_exit(&maze) ? count % maze.mod : 0;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    wb_tree_size tree = wb_maze_tree(context, &maze);
    tree.depth =
        WB_MIN(tree.depth, tree.nodes - tree.depth + 2.0 * maze.columns); /* only forks wait */
    return wb_depth_first_cost(tree, 3e-9, sizeof(wb_cell));
}

const wb_algorithm wb_maze_dfs = {
    .name = "dfs",
    .time = "O(2^(r + c))",
    .space = "O(r + c)",
    .kind = WB_PLAIN,
    .uses = WB_USES_DEPTH_FIRST,
    .enumerates = true,
    .estimate = estimate,
    .solve = solve,
};
