/* How many partial paths a search would visit. */
#include <math.h>

#include "kernels/maze/maze.h"

enum { AFFORDABLE_CELLS = 20000000 };

wb_tree_size wb_maze_tree(wb_context *context, const wb_maze *maze) {
    double *entering = wb_alloc_zeroed(context, maze->columns, sizeof *entering);
    if (!entering)
        return (wb_tree_size){INFINITY, INFINITY, INFINITY};
    entering[0] = 1;
    const size_t height = wb_maze_height(maze);
    const size_t rows = WB_MIN(height, AFFORDABLE_CELLS / maze->columns + 1);
    wb_tree_size tree = {0, 0, maze->columns};
    double in_row = 1;
    size_t row = 0;
    for (; row < rows && in_row > 0 && in_row < 1e18; row++) {
        const char *cells = wb_maze_row(maze, row);
        double from_left = 0;
        in_row = 0;
        for (uint32_t column = 0; column < maze->columns; column++) {
            const double here = fmin(entering[column] + from_left, 1e30);
            in_row += here;
            tree.widest_level = WB_MAX(tree.widest_level, here); /* a lower bound */
            from_left = wb_goes_right(cells[column]) ? here : 0;
            entering[column] = wb_goes_down(cells[column]) ? here : 0;
        }
        tree.nodes += in_row;
        tree.depth++;
    }
    /* Assuming no further growth errs on the side of trying. */
    if (in_row > 0) {
        tree.nodes += in_row * (double)(height - row);
        tree.depth += (double)(height - row);
    }
    return tree;
}
