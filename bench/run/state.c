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

static bool can_be_copied(const wb_trial *trial) {
    return wb_trial_warms_up(trial) && !trial->has_threads;
}

wb_status wb_call_again(const wb_sweep *sweep, wb_testbed *testbed, wb_worker *worker,
                        wb_trial *trial) {
    enum { MORE_CALLS = 2 };                  /* a library may still set things up in the second */
    static const double LEAST_DEADLINE = 0.1; /* a few time slices */
    const double first = wb_trial_seconds(trial);
    const bool suspect = trial->may_keep_state && !can_be_copied(trial) && first > COLD_SECONDS;
    const bool repeated = sweep->calls == WB_REPEATED_CALLS && trial->config.timer == WB_GBENCH;
    trial->may_keep_state &= can_be_copied(trial); /* or else it is judged here */
    trial->repeated = repeated;
    size_t kept = trial->kept_bytes;
    wb_status status = WB_OK;
    for (int call = 0; call < MORE_CALLS && (kept > 0 || ((suspect || repeated) && call == 0));
         call++) {
        wb_trial again = wb_trial_of(&trial->config, trial->memory_limit);
        wb_reply reply;
        /* What goes wrong here will do so again when it is timed, if it matters. */
        status = wb_run_job(testbed, worker, (wb_job){.kind = WB_JOB_SOLVE},
                            kept > 0 || repeated ? testbed->timeout
                                                 : fmax(first / SURE_GAIN, LEAST_DEADLINE),
                            (wb_trial *[]){&again}, &reply);
        if (suspect && wb_trial_is_valid(&again) &&
            SURE_GAIN * reply.solvers[0].seconds + COLD_SECONDS < first)
            trial->keeps_state = true;
        if (repeated && wb_trial_is_valid(&again)) {
            trial->seconds = reply.solvers[0].seconds;
            trial->busy_seconds = reply.solvers[0].busy_seconds;
        }
        kept = WB_MIN(kept, reply.solvers[0].kept_bytes);
        wb_trial_clear(&again);
    }
    trial->leaked_bytes = kept;
    return status;
}

static wb_status measure_gain(wb_testbed *testbed, wb_trial *trial) {
    double least = INFINITY;
    for (uint64_t gains = 0, misses = 0; misses < ENOUGH_MISSES;) {
        wb_worker worker = {0};
        wb_reply reply;
        const wb_job job = {WB_JOB_STATE, .seed = gains + misses};
        const wb_status status =
            wb_run_job(testbed, &worker, job, testbed->timeout + 5, &trial, &reply);
        wb_worker_stop(&worker);
        if (status != WB_OK || !wb_trial_is_valid(trial))
            return status;
        const double gain = reply.solvers[0].seconds / reply.solvers[0].later_seconds;
        trial->too_quick_to_tell |= reply.solvers[0].busy_seconds < BRIEFEST_SECONDS;
        if (gain < LEAST_GAIN) {
            misses++;
            continue;
        }
        least = fmin(least, gain);
        if (++gains >= (least > SURE_GAIN ? ENOUGH_SURE_GAINS : ENOUGH_GAINS)) {
            trial->keeps_state = true;
            trial->too_quick_to_tell = false;
            break;
        }
    }
    return WB_OK;
}

wb_status wb_notice_state(const wb_sweep *sweep, wb_testbed *testbed, wb_trial *trials) {
    wb_trial *const end = trials + sweep->cases.count;
    bool both = false, threads = false;
    for (wb_trial *trial = trials; trial < end; trial++) {
        if (wb_trial_is_valid(trial) && trial->config.timer == WB_GBENCH && trial->may_keep_state)
            WB_TRY(measure_gain(testbed, trial));
        both |= sweep->paired && (trial->keeps_state || trial->too_quick_to_tell);
        threads |= sweep->paired && trial->has_threads;
    }
    for (wb_trial *trial = trials; trial < end; trial++) {
        const bool needed = sweep->calls == WB_CALLS_AS_FIT && (both || trial->keeps_state);
        trial->first_calls =
            trial->config.timer == WB_GBENCH && (needed || sweep->calls == WB_FIRST_CALLS);
        trial->called_once = trial->first_calls && (threads || trial->has_threads);
    }
    return WB_OK;
}
