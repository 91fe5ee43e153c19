/* By Cayley-Hamilton, the answers for k = 0, 1, 2, ... obey a linear recurrence of order at most n.
 * The first 2n of them determine it, and it leads to the k-th in log2(k) steps. */
#include "kernels/arith/recurrence.h"

#include "kernels/arith/prime.h"
#include "kernels/walks/series.h"
#include "kernels/walks/whole.h"

static uint64_t steps_needed(const wb_walks *g) {
    return WB_MIN(g->k, 2 * (uint64_t)g->n - 1);
}

/* Where the answer is among those first terms, there is no recurrence to find. */
static const wb_algorithm *method_for(const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    if (steps_needed(&g) == g.k)
        return &wb_walks_rolling_fast;
    return wb_is_prime(g.mod) ? &wb_walks_recurrence : &wb_walks_reeds_sloane;
}

static const wb_algorithm *unless_prime(const wb_instance *instance) {
    const wb_algorithm *method = method_for(instance);
    return method == &wb_walks_recurrence ? NULL : method;
}

static const wb_algorithm *unless_composite(const wb_instance *instance) {
    const wb_algorithm *method = method_for(instance);
    return method == &wb_walks_reeds_sloane ? NULL : method;
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    if (steps_needed(&g) == g.k)
        return wb_walks_rolling_fast.solve(context, instance, answer);
    const size_t count = steps_needed(&g) + 1;
    uint64_t *terms = wb_alloc(context, count, sizeof *terms);
    if (!terms)
        return WB_UNABLE;
    const uint64_t mark = wb_mark(context);
    WB_TRY(wb_walks_series(context, &g, count - 1, terms, count));
    wb_release(context, mark);
    return wb_recurrence_term(context, terms, count, g.k, g.mod, &answer->residue);
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    return wb_cost_sum(wb_walks_series_cost(context, &g, steps_needed(&g)),
                       wb_recurrence_cost(context, 2.0 * g.n, g.n, g.k, g.mod));
}

const wb_algorithm wb_walks_recurrence = {
    .name = "recurrence",
    .time = "O(n m + n^2 log k)",
    .space = "O(n + m)",
    .kind = WB_TUNED,
    .uses = WB_USES_FAST_LAYERS,
    .estimate = estimate,
    .solve = solve,
    .hands_over = unless_prime,
    .estimate_whole = wb_whole_recurrence_cost,
    .solve_whole = wb_whole_recurrence,
};

const wb_algorithm wb_walks_reeds_sloane = {
    .name = "reeds-sloane",
    .time = "O(n m + n^2 log(k mod))",
    .space = "O(n log mod + m)",
    .kind = WB_TUNED,
    .uses = WB_USES_FAST_LAYERS,
    .estimate = estimate,
    .solve = solve,
    .hands_over = unless_composite,
};
