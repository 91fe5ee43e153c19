/* The maze as a careful programmer would write it: one row of 32-bit counts, and masks for
 * branches. */
#include "bench/peers/peers.h"
#include "kernels/maze/maze.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    static const uint32_t right[256] = {[WB_BOTH] = UINT32_MAX, [WB_RIGHT] = UINT32_MAX};
    static const uint32_t down[256] = {[WB_BOTH] = UINT32_MAX, [WB_DOWN] = UINT32_MAX};
    const wb_maze maze = wb_maze_of(instance);
    const uint32_t mod = (uint32_t)maze.mod;
    uint32_t *above = wb_alloc_zeroed(context, maze.columns, sizeof *above), here = 0;
    if (!above)
        return WB_UNABLE;
    above[0] = 1 % mod;
    for (size_t row = 0; row < wb_maze_height(&maze); row++) {
        const unsigned char *cells = (const unsigned char *)wb_maze_row(&maze, row);
        for (uint32_t column = 0, left = 0; column < maze.columns; column++) {
            const uint32_t sum = left + above[column], less = sum - mod;
            here = WB_MIN(sum, less);
            left = here & right[cells[column]];
            above[column] = here & down[cells[column]];
        }
    }
    answer->residue = wb_maze_has_exit(&maze) ? here : 0;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_maze maze = wb_maze_of(instance);
    return (wb_cost){.seconds = wb_maze_area(&maze) * 1.6e-9,
                     .bytes = 4.0 * maze.columns,
                     .unsupported = maze.mod > UINT64_C(1) << 31
                                        ? "its 32-bit sums need a modulus up to 2^31"
                                        : NULL};
}

const wb_algorithm wb_scalar_row = {
    .name = "scalar-row",
    .time = "O(r c repeat)",
    .space = "O(c)",
    .kind = WB_FOREIGN,
    .estimate = estimate,
    .solve = solve,
};
