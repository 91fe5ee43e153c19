/* Each try makes an instance that no process has seen, and has it solved twice. A worker loads it
 * afresh each time, so the two calls find the caches alike. */
#include "bench/run/recall.h"

#include <math.h>

#include "bench/run/gain.h"
#include "bench/run/others.h"
#include "bench/run/unseen.h"

/* The second call in a process finds the branch predictor trained. */
static const double LEAST_GAINS[] = {[WB_IN_ONE_PROCESS] = 1.5, [WB_ACROSS_PROCESSES] = 1.2};

/* What a single call can vary by, however short it is. */
static const double JITTER_SECONDS = 2e-6;

/* A solver that knows only the point's own instance shows by being this much quicker on that. Few
 * instances are so much easier than their siblings. */
static const double LUCKIEST = 20;

/* One try is enough to clear a call that is this long. */
static const double STEADY_SECONDS = 5e-3;

typedef struct {
    wb_point *point;
    const wb_measurement *m;
    wb_recall_scope scope;
    wb_testbed *testbed;
    wb_worker worker;
} experiment;

/* NaN if it fails, which proves nothing either way. */
static wb_status solve(experiment *e, const wb_instance *instance, double *seconds) {
    wb_trial trial = wb_trial_of(&e->m->trial->config, e->m->trial->memory_limit);
    wb_status status = wb_testbed_load(e->testbed, instance, NULL);
    if (status == WB_OK)
        status = wb_trial_solve(e->testbed, &e->worker, &trial, e->testbed->timeout);
    *seconds = trial.has_answer ? wb_trial_seconds(&trial) : NAN;
    wb_trial_clear(&trial);
    return status;
}

static wb_status solve_warm(experiment *e, const wb_instance *instance, double *seconds) {
    const wb_call_plan *plan = &e->m->plan;
    const bool is_function = e->m->trial->config.solver->form != WB_COMMAND;
    if (e->scope == WB_ACROSS_PROCESSES)
        wb_worker_stop(&e->worker);
    if (!e->worker.process.pid && is_function && (plan->primer || plan->warm_up))
        WB_TRY(solve(e, plan->warm_up ? &e->point->instance : plan->primer, seconds));
    return solve(e, instance, seconds);
}

/* `*first` gets the time of the first call, and `*gain` that over the time of the second. */
static wb_status try_twice(experiment *e, const wb_instance *unseen, bool is_sibling, double *first,
                           double *gain) {
    const wb_measurement *m = e->m;
    const double own = wb_trial_seconds(m->trial);
    WB_TRY(solve_warm(e, unseen, first));
    /* A slow function has been called on its own instance again, and was no quicker. */
    const bool known = is_sibling && m->trial->config.timer == WB_GBENCH && !m->plan.warm_up &&
                       !(m->caveats & WB_KEEPS_STATE);
    double later = *first;
    if (*first > (known ? LEAST_GAINS[e->scope] * own : 0))
        WB_TRY(solve_warm(e, unseen, &later));
    /* That is a guess, so it may only lead to timing on new instances, where none was asked for. */
    const bool may_guess = is_sibling && e->scope == WB_IN_ONE_PROCESS &&
                           e->point->sweep->instances == 0 && wb_can_take_unseen(m) &&
                           !wb_params_get(&e->point->given, "seed");
    if (may_guess && later > LUCKIEST * own)
        later = LUCKIEST * own;
    *gain = *first / (later + JITTER_SECONDS);
    return WB_OK;
}

static wb_status run_tries(experiment *e, wb_tally *tally) {
    wb_point *point = e->point;
    wb_instance used[WB_COUNT(point->spares)];
    size_t kept = 0;
    wb_status status = WB_OK;
    for (bool more = true; more && status == WB_OK;) {
        wb_instance unseen;
        const bool spare = point->spare_count > 0,
                   is_sibling = spare || wb_make_sibling(point, &unseen);
        if (spare)
            unseen = point->spares[--point->spare_count];
        if (!is_sibling && !wb_make_neighbour(point, &unseen)) {
            more = wb_tally_add(tally, 1);
            continue;
        }
        double first = NAN, gain = NAN;
        status = try_twice(e, &unseen, is_sibling, &first, &gain);
        more = !isnan(gain) && wb_tally_add(tally, gain) &&
               (tally->gains > 0 || tally->misses < 1 || first < STEADY_SECONDS);
        if (is_sibling && gain < tally->least_gain && kept + point->spare_count < WB_COUNT(used))
            used[kept++] = unseen;
        else
            wb_instance_free(&unseen);
    }
    while (kept > 0)
        point->spares[point->spare_count++] = used[--kept];
    return status;
}

wb_status wb_measure_recall(wb_point *point, wb_testbed *testbed, const wb_measurement *m,
                            wb_recall_scope scope, double *gain) {
    experiment e = {point, m, scope, .testbed = wb_testbed_aside(testbed)};
    e.testbed->unforked = scope == WB_ACROSS_PROCESSES;
    wb_tally tally = {.least_gain = LEAST_GAINS[scope], .near_gain = sqrt(LEAST_GAINS[scope])};
    const wb_status status = run_tries(&e, &tally);
    *gain = wb_tally_gain(&tally);
    e.testbed->unforked = false;
    wb_worker_stop(&e.worker);
    return status;
}
