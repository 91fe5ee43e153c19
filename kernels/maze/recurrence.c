/* One copy of the grid is a linear map on the paths that enter its c columns, so the answers for
 * repeat = 1, 2, 3, ... obey a linear recurrence of order at most c. The first 2c determine it. */
#include "kernels/arith/recurrence.h"

#include <math.h>

#include "kernels/arith/prime.h"
#include "kernels/maze/flow.h"

static size_t terms_needed(const wb_maze *maze) {
    return WB_MIN(maze->repeat, 2 * (uint64_t)maze->columns);
}

/* Where the answer is among those first terms, there is no recurrence to find. */
static const wb_algorithm *method_for(const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    if (terms_needed(&maze) == maze.repeat)
        return &wb_maze_rolling_fast;
    return wb_is_prime(maze.mod) ? &wb_maze_recurrence : &wb_maze_reeds_sloane;
}

static const wb_algorithm *unless_prime(const wb_instance *instance) {
    const wb_algorithm *method = method_for(instance);
    return method == &wb_maze_recurrence ? NULL : method;
}

static const wb_algorithm *unless_composite(const wb_instance *instance) {
    const wb_algorithm *method = method_for(instance);
    return method == &wb_maze_reeds_sloane ? NULL : method;
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_maze maze = wb_maze_of(instance);
    if (terms_needed(&maze) == maze.repeat)
        return wb_maze_rolling_fast.solve(context, instance, answer);
    const size_t count = terms_needed(&maze);
    wb_flow flow;
    WB_TRY(wb_flow_init(context, &maze, maze.rows, &flow));
    uint64_t *terms = wb_alloc(context, count, sizeof *terms);
    if (!terms)
        return WB_UNABLE;
    for (size_t i = 0; i < count; i++)
        terms[i] = wb_flow_cross(&flow);
    return wb_recurrence_term(context, terms, count, maze.repeat - 1, maze.mod, &answer->residue);
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    const double terms = (double)terms_needed(&maze);
    const wb_flow_reach reach = wb_flow_reach_of(&maze, terms * maze.rows);
    wb_cost crossings = wb_flow_cost(context, &maze, maze.rows, reach.mean_width);
    crossings.seconds *= terms;
    /* Once the paths have left some columns for good, a shorter recurrence holds. */
    const double order =
        fmin(maze.columns, reach.narrowing_rows / maze.rows + reach.last_width + 1);
    return wb_cost_sum(crossings,
                       wb_recurrence_cost(context, terms, order, maze.repeat - 1, maze.mod));
}

const wb_algorithm wb_maze_recurrence = {
    .name = "recurrence",
    .time = "O(r c^2 + c^2 log repeat)",
    .space = "O(c)",
    .kind = WB_TUNED,
    .uses = WB_USES_FAST_LAYERS,
    .estimate = estimate,
    .solve = solve,
    .hands_over = unless_prime,
};

const wb_algorithm wb_maze_reeds_sloane = {
    .name = "reeds-sloane",
    .time = "O(r c^2 + c^2 log(repeat mod))",
    .space = "O(c log mod)",
    .kind = WB_TUNED,
    .uses = WB_USES_FAST_LAYERS,
    .estimate = estimate,
    .solve = solve,
    .hands_over = unless_composite,
};
