#include "bench/worker/program/state.h"

#include <math.h>

#include "bench/worker/program/first_call.h"
#include "bench/worker/program/statics.h"

static double quickest_in_copies(wb_runner *runner) {
    enum { CALLS = 5 };
    static const double ENOUGH_SECONDS = 2e-3;
    double quickest = INFINITY, total = 0;
    for (int i = 0; i < CALLS && (i < 2 || total < ENOUGH_SECONDS); i++) {
        double seconds = 0;
        if (wb_reply_is_valid(runner->reply))
            wb_call_in_copy(runner, &seconds);
        quickest = fmin(quickest, seconds);
        total += seconds;
    }
    return quickest;
}

/* A later call that is not made as the first was is allowed for being warmer. */
static double with_allowance(double warm_seconds) {
    static const double WARMER = 2, AFRESH_SECONDS = 2e-6;
    return WARMER * warm_seconds + AFRESH_SECONDS;
}

/* Both kinds of call are made in copies, so they are equally cold. Only the state differs. Where
 * threads rule that out, a call is made here. */
static void time_in_copies(wb_runner *runner, wb_solver_reply *reply) {
    enum { PRIMING_CALLS = 4 }; /* a cache may wait for a question to come again */
    static const double PAGE_FAULTS_SECONDS = 1e-4; /* of a very first call */
    const bool in_place = reply->usage.has_threads = wb_runner_has_threads(runner);
    if (in_place)
        wb_runner_solve(runner);
    const double first = in_place ? reply->usage.seconds : quickest_in_copies(runner);
    const wb_statics before = wb_statics_now();
    double warm = INFINITY;
    for (int call = 0; call < PRIMING_CALLS; call++) {
        wb_runner_solve(runner);
        warm = fmin(warm, reply->usage.seconds);
    }
    if (!in_place &&
        !wb_may_keep_state(before, wb_statics_now())) /* a primer has built all that it keeps */
        reply->later_seconds = first;
    else if (in_place)
        reply->later_seconds = with_allowance(with_allowance(warm)) + PAGE_FAULTS_SECONDS;
    else
        reply->later_seconds =
            wb_runner_has_threads(runner) ? with_allowance(warm) : quickest_in_copies(runner);
    reply->usage.seconds = first;
    reply->usage.busy_seconds = warm;
}

/* The kinds take turns, so that the interpreter is as warm for the last of each. */
static void time_between_loads(const wb_task *task, wb_runner *runner, wb_solver_reply *reply) {
    enum { FEWEST_ROUNDS = 3 };
    const double end = wb_now() + runner->warming_seconds;
    double first = INFINITY, warm = INFINITY;
    if (task->job->solvers[0].primed &&
        runner->is_settled(runner)) { /* the primer has built all that it keeps */
        reply->later_seconds = reply->usage.busy_seconds = reply->usage.seconds;
        return;
    }
    for (int round = 0; wb_reply_is_valid(reply) && (round < FEWEST_ROUNDS || wb_now() < end);
         round++) {
        double seconds = 0;
        wb_call_afresh(task, 0, runner, &seconds);
        first = fmin(first, seconds);
        wb_runner_solve(runner);
        warm = fmin(warm, reply->usage.seconds);
    }
    /* State that only a first call changes is a memo, however little it saves. */
    reply->later_seconds = runner->is_settled(runner) ? warm : with_allowance(warm);
    reply->usage.seconds = first;
    reply->usage.busy_seconds = warm;
}

void wb_time_first_and_later(const wb_task *task, wb_solver_reply *reply) {
    wb_random random = wb_random_seeded(task->job->seed);
    wb_runner *runner = wb_timed_runner(task, 0, &random, reply);
    if (runner->forget)
        time_between_loads(task, runner, reply);
    else
        time_in_copies(runner, reply);
    wb_tables_free(&runner->tables, reply);
    runner->close(runner);
}
