/* Breadth-first search: the queue holds the end of every path so far, one anti-diagonal at a time,
 * merging nothing. */
#include "kernels/maze/maze.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_maze maze = wb_maze_of(instance);
    const size_t last_row = wb_maze_height(&maze) - 1;
    const uint32_t last_column = maze.columns - 1;
    WB_LIST(wb_cell) level = {0}, next = {0};
    WB_PUSH(context, level, ((wb_cell){0, 0}));
    uint64_t count = 0;

    while (level.count > 0) {
        next.count = 0;
        for (size_t i = 0; i < level.count; i++) {
            const wb_cell at = level.items[i];
            const char cell = wb_maze_row(&maze, at.row)[at.column];
            if (at.column < last_column && wb_goes_right(cell))
                WB_PUSH(context, next, ((wb_cell){at.row, at.column + 1}));
            if (at.row < last_row && wb_goes_down(cell))
                WB_PUSH(context, next, ((wb_cell){at.row + 1, at.column}));
            count += at.row == last_row && at.column == last_column;
        }
        WB_SWAP(level, next);
    }
    answer->residue = wb_maze_has_exit(&maze) ? count % maze.mod : 0;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    return wb_breadth_first_cost(wb_maze_tree(context, &maze), 4e-9, sizeof(wb_cell));
}

const wb_algorithm wb_maze_bfs = {
    .name = "bfs",
    .time = "O(2^(r + c))",
    .space = "O(2^(r + c))",
    .kind = WB_PLAIN,
    .uses = WB_USES_BREADTH_FIRST,
    .enumerates = true,
    .estimate = estimate,
    .solve = solve,
};
