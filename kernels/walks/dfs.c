/* Depth-first search: follow every walk of k steps, and count those that end at the target.
 * The stack is an array, so depth is limited by memory alone. */
#include "kernels/walks/walks.h"

/* The edges still to try from one node of the current walk. */
typedef struct {
    uint32_t next, end;
} frame;

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    wb_adjacency out;
    WB_TRY(wb_adjacency_build(context, &g, &out));
    WB_LIST(frame) stack = {0};
    uint64_t count = 0;

    for (uint32_t start = 0; start < g.n; start++) {
        if (!wb_node_matches(g.source, start))
            continue;
        if (g.k == 0)
            count += wb_node_matches(g.target, start);
        else
            WB_PUSH(context, stack, ((frame){out.start[start], out.start[start + 1]}));
        while (stack.count > 0) {
            frame *top = &stack.items[stack.count - 1];
            if (top->next == top->end) {
                stack.count--;
                continue;
            }
            const uint32_t node = out.neighbours[top->next++];
            if (stack.count == g.k)
                count += wb_node_matches(g.target, node);
            else
                WB_PUSH(context, stack, ((frame){out.start[node], out.start[node + 1]}));
        }
    }
    answer->residue = count % g.mod;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    return wb_cost_sum(wb_adjacency_cost(&g),
                       wb_depth_first_cost(wb_walks_tree(context, &g), 3e-9, sizeof(frame)));
}

const wb_algorithm wb_walks_dfs = {
    .name = "dfs",
    .time = "O(degree^k)",
    .space = "O(m + k)",
    .kind = WB_PLAIN,
    .uses = WB_USES_DEPTH_FIRST,
    .enumerates = true,
    .estimate = estimate,
    .solve = solve,
};
