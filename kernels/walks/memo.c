/* Memoised search: ways(v, t), the walks from node v after t steps to the target after k, is the
 * sum of ways(w, t + 1) over the edges v -> w. Each is computed once, on demand. */
#include <string.h>

#include "kernels/arith/plain.h"
#include "kernels/walks/walks.h"

#define UNKNOWN UINT64_MAX /* never a residue */

/* One call in progress; its place on the stack is its t. */
typedef struct {
    uint32_t node, next_edge;
    uint64_t sum;
} frame;

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    const size_t states = wb_size_product(wb_size_sum(g.k, 1), g.n);
    wb_adjacency out;
    WB_TRY(wb_adjacency_build(context, &g, &out));
    uint64_t *ways = wb_alloc(context, states, sizeof *ways);
    frame *stack = wb_alloc(context, g.k, sizeof *stack);
    if (!ways || !stack)
        return WB_UNABLE;
    memset(ways, 0xFF, g.k * g.n * sizeof *ways);
    for (uint32_t v = 0; v < g.n; v++)
        ways[g.k * g.n + v] = wb_node_matches(g.target, v) % g.mod;

    uint64_t total = 0;
    for (uint32_t start = 0; start < g.n; start++) {
        if (!wb_node_matches(g.source, start))
            continue;
        size_t depth = 0;
        if (ways[start] == UNKNOWN)
            stack[depth++] = (frame){start, out.start[start], 0};
        while (depth > 0) {
            frame call = stack[depth - 1];
            const uint64_t *below = &ways[depth * g.n];
            const uint32_t end = out.start[call.node + 1];
            while (call.next_edge < end && below[out.neighbours[call.next_edge]] != UNKNOWN)
                call.sum = wb_add_mod(call.sum, below[out.neighbours[call.next_edge++]], g.mod);
            if (call.next_edge == end) {
                ways[--depth * g.n + call.node] = call.sum;
            } else {
                const uint32_t unknown = out.neighbours[call.next_edge];
                stack[depth - 1] = call;
                stack[depth++] = (frame){unknown, out.start[unknown], 0};
            }
        }
        total = wb_add_mod(total, ways[start], g.mod);
    }
    answer->residue = total;
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    const double layers = (double)g.k + 1;
    return wb_cost_sum(wb_adjacency_cost(&g),
                       (wb_cost){.seconds = layers * (2 * wb_walks_layer_seconds(&g) + g.n * 8e-9),
                                 .bytes = layers * (8.0 * g.n + sizeof(frame))});
}

const wb_algorithm wb_walks_memo = {
    .name = "memo",
    .time = "O(k m)",
    .space = "O(k n + m)",
    .kind = WB_PLAIN,
    .uses = WB_USES_MEMO,
    .estimate = estimate,
    .solve = solve,
};
