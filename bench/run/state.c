/* Writing to static memory is common and mostly harmless, so that only makes a solver a suspect. It
 * keeps state that matters if its later calls are then quicker, try after try. What a call on a
 * primer, which is another instance, builds as well is a one-off set-up, and does not count. */
#include "bench/run/state.h"

#include <math.h>

#include "bench/run/gain.h"
#include "bench/run/others.h"

/* Between calls that are made alike. */
static const double LEAST_GAIN = 1.15;

/* Between the first two calls of a solver that is too slow for more tries. */
static const double SLOW_GAIN = 2;

/* What the page faults of a very first call can take. */
static const double COLD_SECONDS = 1e-4;

/* The cost of a call in a copy varies by this much, which hides all that a quicker solver saves. */
static const double BRIEFEST_SECONDS = 1e-7;

wb_status wb_call_again(const wb_sweep *sweep, wb_testbed *testbed, wb_worker *worker,
                        wb_measurement *m) {
    enum { MORE_CALLS = 2 };                  /* a library may still set things up in the second */
    static const double LEAST_DEADLINE = 0.1; /* a few time slices */
    wb_trial *trial = m->trial;
    const double first = wb_trial_seconds(trial);
    const bool in_process = trial->config.timer == WB_GBENCH;
    const bool repeated = in_process && sweep->calls == WB_REPEATED_CALLS;
    const bool slow = !m->plan.warm_up, may_be_cold = in_process &&
                                                      trial->config.solver->form != WB_LINKED &&
                                                      first > COLD_SECONDS;
    m->plan.warm_up |= repeated;
    size_t kept = trial->usage.kept_bytes;
    wb_status status = WB_OK;
    for (int call = 0; call < MORE_CALLS && (kept > 0 || ((may_be_cold || repeated) && call == 0));
         call++) {
        wb_trial again = wb_trial_of(&trial->config, trial->memory_limit);
        wb_reply reply;
        /* What goes wrong here will do so again when it is timed, if it matters. */
        status = wb_run_job(testbed, worker, (wb_job){.kind = WB_JOB_SOLVE},
                            kept > 0 || !slow || repeated ? testbed->timeout
                                                          : fmax(first / SLOW_GAIN, LEAST_DEADLINE),
                            &(wb_side){&again, &(wb_call_plan){0}}, &reply);
        const wb_usage *later = &reply.solvers[0].usage;
        if (wb_trial_is_valid(&again)) {
            m->caveats |=
                may_be_cold && slow && SLOW_GAIN * later->seconds < first ? WB_KEEPS_STATE : 0;
            if (m->plan.warm_up)
                m->plan.seconds = fmin(first, fmin(later->seconds, later->busy_seconds));
            m->later_allocations = later->allocations;
        }
        kept = WB_MIN(kept, later->kept_bytes);
        wb_trial_clear(&again);
    }
    trial->usage.may_keep_state &= !slow || !repeated; /* it has been judged here */
    m->leaked_bytes = kept;
    m->caveats |= kept > 0 ? WB_LEAKS : 0;
    return status;
}

/* `*first` gets the time of a first call. */
static wb_status measure_gain(wb_testbed *testbed, wb_measurement *m, double *first) {
    const wb_side side = wb_side_of(m);
    wb_tally tally = {.least_gain = LEAST_GAIN};
    m->caveats &= ~(unsigned)(WB_KEEPS_STATE | WB_TOO_QUICK_TO_TELL);
    for (bool more = true; more;) {
        wb_worker worker = {0};
        wb_reply reply;
        const wb_job job = {WB_JOB_STATE, .seed = wb_fresh_seed()};
        const wb_status status =
            wb_run_job(testbed, &worker, job, wb_sample_deadline(testbed), &side, &reply);
        wb_worker_stop(&worker);
        if (status != WB_OK || !wb_trial_is_valid(m->trial))
            return status;
        const wb_usage *usage = &reply.solvers[0].usage;
        m->trial->usage.has_threads |= usage->has_threads;
        m->plan.seconds = fmin(m->plan.seconds, usage->busy_seconds);
        m->caveats |= usage->busy_seconds < BRIEFEST_SECONDS ? WB_TOO_QUICK_TO_TELL : 0;
        *first = usage->seconds;
        more = wb_tally_add(&tally, usage->seconds / reply.solvers[0].later_seconds);
    }
    if (wb_tally_gain(&tally) > 1)
        m->caveats = (m->caveats | WB_KEEPS_STATE) & ~(unsigned)WB_TOO_QUICK_TO_TELL;
    return WB_OK;
}

/* Sets the plan's primer to that of this kind, or to null if there is none that the solver can
 * solve. `*seconds`, unless that is null, gets the time of a call on the point's instance after it.
 */
static wb_status try_primer(wb_point *point, wb_testbed *testbed, wb_measurement *m, size_t kind,
                            double *seconds) {
    __typeof__(*point->primers) *primer = &point->primers[kind];
    primer->made |= !primer->tried && wb_make_primer(point, kind, &primer->instance);
    primer->tried = true;
    wb_testbed *aside = wb_testbed_aside(testbed);
    wb_trial trial = wb_trial_of(&m->trial->config, m->trial->memory_limit);
    wb_worker worker = {0};
    const wb_instance *instances[] = {&primer->instance, &point->instance};
    wb_status status = WB_OK;
    for (size_t i = 0;
         primer->made && i < (seconds ? 2 : 1) && status == WB_OK && wb_trial_is_valid(&trial);
         i++) {
        status = wb_testbed_load(aside, instances[i], NULL);
        if (status == WB_OK)
            status = wb_trial_solve(aside, &worker, &trial, aside->timeout);
    }
    if (seconds)
        *seconds = trial.has_answer ? wb_trial_seconds(&trial) : INFINITY;
    m->plan.primer = trial.has_answer ? &primer->instance : NULL;
    wb_worker_stop(&worker);
    wb_trial_clear(&trial);
    return status;
}

/* Finds whether it still keeps state after that primer. A solver that is too slow to be warmed up
 * may then turn out quick. */
static wb_status measure_primed(wb_point *point, wb_testbed *testbed, wb_measurement *m,
                                size_t kind, double *first) {
    *first = INFINITY;
    WB_TRY(try_primer(point, testbed, m, kind, m->plan.warm_up ? NULL : first));
    if (*first < wb_longest_warm_up(m->trial->config.solver)) {
        m->plan.warm_up = true;
        m->plan.seconds = *first;
    }
    return m->plan.primer && m->plan.warm_up ? measure_gain(testbed, m, first) : WB_OK;
}

wb_status wb_notice_state(wb_point *point, wb_testbed *testbed, wb_measurement *m) {
    const wb_trial *trial = m->trial;
    if (!wb_trial_is_valid(trial) || trial->config.timer != WB_GBENCH ||
        trial->config.solver->form == WB_LINKED)
        return WB_OK;
    double first = wb_trial_seconds(trial);
    if (m->plan.warm_up && trial->usage.may_keep_state && !(m->caveats & WB_CHANGES_TABLE))
        WB_TRY(measure_gain(testbed, m, &first));
    if (point->sweep->calls != WB_CALLS_AS_FIT)
        return WB_OK;
    if (!(m->caveats & WB_KEEPS_STATE))
        return m->plan.warm_up ? WB_OK : try_primer(point, testbed, m, 0, NULL);
    const wb_instance *best = NULL;
    for (size_t kind = 0;
         kind < WB_PRIMERS && (m->caveats & WB_KEEPS_STATE) && wb_trial_is_valid(trial); kind++) {
        double primed = INFINITY;
        WB_TRY(measure_primed(point, testbed, m, kind, &primed));
        /* A small gain from a primer that is not tiny may be a part of the instance's own work. */
        if (m->plan.primer &&
            (kind == 0 || !(m->caveats & WB_KEEPS_STATE) || WB_SURE_GAIN * primed < first)) {
            best = m->plan.primer;
            first = primed;
        }
    }
    m->plan.primer = best;
    return WB_OK;
}
