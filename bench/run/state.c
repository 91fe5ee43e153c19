/* Writing to static memory is common and mostly harmless, so that only makes a solver a suspect. It
 * keeps state that matters if its later calls are then quicker, try after try. */
#include "bench/run/state.h"

#include <math.h>

/* Between calls that are made alike, a neighbour gives the lesser gain at most one time in five,
 * and so hardly six times in seven. No noise gives the greater one twice, nor does a cold start
 * once. */
static const double LEAST_GAIN = 1.15, SURE_GAIN = 4;
enum { ENOUGH_GAINS = 6, ENOUGH_SURE_GAINS = 2, ENOUGH_MISSES = 2 };

/* What the page faults of a very first call can take. */
static const double COLD_SECONDS = 1e-4;

/* The cost of a call in a copy varies by this much, which hides all that a quicker solver saves. */
static const double BRIEFEST_SECONDS = 1e-7;

static bool can_be_copied(const wb_measurement *m) {
    return m->plan.warm_up && !m->trial->usage.has_threads;
}

wb_status wb_call_again(const wb_sweep *sweep, wb_testbed *testbed, wb_worker *worker,
                        wb_measurement *m) {
    enum { MORE_CALLS = 2 };                  /* a library may still set things up in the second */
    static const double LEAST_DEADLINE = 0.1; /* a few time slices */
    wb_trial *trial = m->trial;
    const double first = wb_trial_seconds(trial);
    const bool suspect = trial->usage.may_keep_state && !can_be_copied(m) && first > COLD_SECONDS;
    const bool repeated = sweep->calls == WB_REPEATED_CALLS && trial->config.timer == WB_GBENCH;
    trial->usage.may_keep_state &= can_be_copied(m); /* or else it is judged here */
    m->plan.warm_up |= repeated;
    size_t kept = trial->usage.kept_bytes;
    wb_status status = WB_OK;
    for (int call = 0; call < MORE_CALLS && (kept > 0 || ((suspect || repeated) && call == 0));
         call++) {
        wb_trial again = wb_trial_of(&trial->config, trial->memory_limit);
        wb_reply reply;
        /* What goes wrong here will do so again when it is timed, if it matters. */
        status = wb_run_job(testbed, worker, (wb_job){.kind = WB_JOB_SOLVE},
                            kept > 0 || repeated ? testbed->timeout
                                                 : fmax(first / SURE_GAIN, LEAST_DEADLINE),
                            &(wb_side){&again, &(wb_call_plan){0}}, &reply);
        const wb_usage *later = &reply.solvers[0].usage;
        if (wb_trial_is_valid(&again)) {
            m->caveats |=
                suspect && SURE_GAIN * later->seconds + COLD_SECONDS < first ? WB_KEEPS_STATE : 0;
            m->plan.seconds =
                repeated ? fmin(later->seconds, later->busy_seconds) : m->plan.seconds;
            m->later_allocations = later->allocations;
        }
        kept = WB_MIN(kept, later->kept_bytes);
        wb_trial_clear(&again);
    }
    m->leaked_bytes = kept;
    m->caveats |= kept > 0 ? WB_LEAKS : 0;
    return status;
}

static wb_status measure_gain(wb_testbed *testbed, wb_measurement *m) {
    const wb_side side = wb_side_of(m);
    double least = INFINITY;
    for (uint64_t gains = 0, misses = 0; misses < ENOUGH_MISSES;) {
        wb_worker worker = {0};
        wb_reply reply;
        const wb_job job = {WB_JOB_STATE, .seed = gains + misses};
        const wb_status status =
            wb_run_job(testbed, &worker, job, testbed->timeout + 5, &side, &reply);
        wb_worker_stop(&worker);
        if (status != WB_OK || !wb_trial_is_valid(m->trial))
            return status;
        const double gain = reply.solvers[0].usage.seconds / reply.solvers[0].later_seconds;
        m->caveats |=
            reply.solvers[0].usage.busy_seconds < BRIEFEST_SECONDS ? WB_TOO_QUICK_TO_TELL : 0;
        if (gain < LEAST_GAIN) {
            misses++;
            continue;
        }
        least = fmin(least, gain);
        if (++gains >= (least > SURE_GAIN ? ENOUGH_SURE_GAINS : ENOUGH_GAINS)) {
            m->caveats = (m->caveats | WB_KEEPS_STATE) & ~(unsigned)WB_TOO_QUICK_TO_TELL;
            break;
        }
    }
    return WB_OK;
}

void wb_plan_first_calls(wb_measurement *m, bool threads) {
    m->plan.first_calls = m->trial->config.timer == WB_GBENCH;
    if (m->plan.first_calls && (threads || m->trial->usage.has_threads))
        m->plan.warm_up = false; /* a copy of the process would lack its threads */
}

wb_status wb_notice_state(const wb_sweep *sweep, wb_testbed *testbed, wb_measurement *all) {
    enum { HAS_STATE = WB_KEEPS_STATE | WB_CHANGES_TABLE };
    wb_measurement *const end = all + sweep->cases.count;
    bool both = false, threads = false;
    for (wb_measurement *m = all; m < end; m++) {
        const wb_trial *trial = m->trial;
        if (wb_trial_is_valid(trial) && trial->config.timer == WB_GBENCH &&
            trial->usage.may_keep_state && !(m->caveats & WB_CHANGES_TABLE))
            WB_TRY(measure_gain(testbed, m));
        both |= sweep->criterion && (m->caveats & (HAS_STATE | WB_TOO_QUICK_TO_TELL));
        threads |= sweep->criterion && trial->usage.has_threads;
    }
    for (wb_measurement *m = all; m < end; m++) {
        const bool needed = sweep->calls == WB_CALLS_AS_FIT && (both || (m->caveats & HAS_STATE));
        if (needed || sweep->calls == WB_FIRST_CALLS)
            wb_plan_first_calls(m, threads);
    }
    return WB_OK;
}
