/* Each try makes an instance that no process has seen, and has it solved twice. A worker loads it
 * afresh each time, so the two calls find the caches alike. */
#include "bench/run/recall.h"

#include <math.h>

#include "bench/run/gain.h"
#include "bench/run/others.h"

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
    const wb_point *point;
    const wb_measurement *m;
    wb_recall_scope scope;
    wb_testbed *testbed;
    wb_worker worker;
    double own_seconds;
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

static wb_status run_tries(experiment *e, double *gain) {
    const wb_point *point = e->point;
    wb_tally tally = {.least_gain = LEAST_GAINS[e->scope]};
    for (bool more = true; more;) {
        wb_instance unseen;
        const bool sibling = wb_make_sibling(point, &unseen);
        double first = NAN, later = NAN;
        if (!sibling && !wb_make_neighbour(point, &unseen)) {
            more = wb_tally_add(&tally, 1);
            continue;
        }
        wb_status status = solve_warm(e, &unseen, &first);
        if (status == WB_OK && !isnan(first))
            status = solve_warm(e, &unseen, &later);
        wb_instance_free(&unseen);
        WB_TRY(status);
        if (isnan(later))
            return WB_OK;
        if (sibling && !wb_params_get(&point->given, "seed"))
            later = fmin(later, LUCKIEST * e->own_seconds);
        const double ratio = first / (later + JITTER_SECONDS);
        more = wb_tally_add(&tally, ratio) && (tally.gains > 0 || first < STEADY_SECONDS);
    }
    *gain = wb_tally_gain(&tally);
    return WB_OK;
}

wb_status wb_measure_recall(const wb_point *point, wb_testbed *testbed, const wb_measurement *m,
                            wb_recall_scope scope, double *gain) {
    experiment e = {point, m, scope, wb_testbed_aside(testbed),
                    .own_seconds = wb_trial_seconds(m->trial)};

    e.testbed->unforked = scope == WB_ACROSS_PROCESSES;
    *gain = 1;
    const wb_status status = run_tries(&e, gain);
    e.testbed->unforked = false;
    wb_worker_stop(&e.worker);
    return status;
}
