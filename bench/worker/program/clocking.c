#include "bench/worker/program/clocking.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/worker/program/cpu_time.h"
#include "bench/worker/program/first_call.h"
#include "bench/worker/program/gbench.h"
#include "bench/worker/program/layout.h"
#include "support/files.h"

/* One call that finds no state: in a copy of this process, or after an interpreter has loaded the
 * file again. */
static void call_afresh(wb_runner *runner, double *seconds) {
    if (!runner->forget) {
        wb_call_in_copy(runner, seconds);
        return;
    }
    runner->forget(runner);
    if (wb_reply_is_valid(runner->reply))
        wb_runner_batch(runner, 1, seconds);
}

/* An interpreter compiles code once it is hot, and then again. So it makes the job's kind of call
 * for its least time, and then until a spell is no quicker than the best before. */
static void warm_interpreter(const wb_task *task, size_t side, wb_runner *runner) {
    static const double MOST_SECONDS = 0.8, NO_GAIN = 0.95, SPELLS = 4;
    const double start = wb_now();
    double best = INFINITY;
    for (bool more = true; more && wb_reply_is_valid(runner->reply);) {
        const double began = wb_now(), each = wb_time_calls(task, side, runner, UINT64_MAX,
                                                            runner->warming_seconds / SPELLS);
        const double spent = wb_now() - start;
        more = (spent < runner->warming_seconds || each < NO_GAIN * best) &&
               spent + wb_now() - began < MOST_SECONDS;
        best = fmin(best, each);
    }
}

wb_runner *wb_timed_runner(const wb_task *task, size_t side, wb_random *random,
                           wb_solver_reply *reply) {
    wb_message *message = task->message;
    const size_t parts = WB_JOB_PAYLOAD + side * WB_SOLVER_PARTS;
    const wb_solver_spec *spec = &task->job->solvers[side];
    wb_answer *expected = wb_keep(WB_MAX(spec->instances, 1), sizeof *expected);
    wb_packed later = {message->parts[parts + WB_LATER_ANSWERS_PART],
                       message->bytes[parts + WB_LATER_ANSWERS_PART]};
    wb_answer_init(expected);
    bool whole = wb_answer_receive(&spec->answer, message, parts + WB_FIRST_ANSWER_PART, expected);
    for (size_t i = 1; whole && i < spec->instances; i++) {
        wb_answer_init(&expected[i]);
        whole = wb_answer_unpack(&later, &expected[i]);
    }
    if (!whole)
        _exit(WB_EXIT_NO_MEMORY);
    wb_shift_memory(random);
    wb_runner *runner =
        wb_runner_open(task->job, side, task->problem, message->parts[parts + WB_PATH_PART],
                       message->parts[parts + WB_SYMBOL_PART], reply);
    runner->instances = task->instances.items;
    runner->expected = expected;
    runner->next = task->job->first_instance % runner->count;
    wb_heap_warm(spec->heap_bytes);
    if (wb_reply_is_valid(reply))
        wb_tables_build_timed(&runner->tables, runner->instances, runner->count,
                              spec->repeats_setup, reply);
    if (runner->warming_seconds > 0 && spec->warm_up && task->job->kind != WB_JOB_STATE)
        warm_interpreter(task, side, runner);
    return runner;
}

double wb_time_calls(const wb_task *task, size_t side, wb_runner *runner, uint64_t calls,
                     double most_seconds) {
    /* A solver that is too slow to warm up is called only once in this process anyway. */
    const bool afresh = task->job->first_calls && task->job->solvers[side].warm_up;
    const double end = runner->end = wb_now() + most_seconds;
    double seconds = 0;
    uint64_t done = 0;
    while (wb_reply_is_valid(runner->reply) && done < calls && (done == 0 || wb_now() < end))
        if (afresh) {
            call_afresh(runner, &seconds);
            done++;
        } else {
            done += wb_runner_batch(runner, calls - done, &seconds);
        }
    runner->reply->iterations = done;
    return seconds / (double)done;
}

typedef struct {
    const wb_task *task;
    wb_runner *runner;
    double stretched; /* the time of a call, once a round has been cut short; or 0 */
} timing;

static double timed_loop(void *argument, uint64_t iterations) {
    /* Of a sample, by the work that is off the clock. An interpreter has such work after every
     * call. */
    static const double MOST_STRETCH = 4, INTERPRETERS_STRETCH = 1.2;
    timing *t = argument;
    const double most =
        (t->runner->delegate ? INTERPRETERS_STRETCH : MOST_STRETCH) * t->task->job->seconds;
    /* A longer round would only be cut short at the same place. */
    const double each =
        t->stretched > 0 ? t->stretched : wb_time_calls(t->task, 0, t->runner, iterations, most);
    const bool stretches = t->runner->fresh_arguments || t->runner->delegate;
    t->stretched = stretches && t->runner->reply->iterations < iterations ? each : 0;
    /* After a failure, a time that is long enough to end the search for an iteration count. */
    return wb_reply_is_valid(t->runner->reply) ? each * (double)iterations : most;
}

static void take_sample(void *argument) {
    const timing *t = argument;
    const wb_job *job = t->task->job;
    wb_solver_reply *reply = t->runner->reply;
    const bool warm_up = job->solvers[0].warm_up;
    if (warm_up)
        wb_time_calls(t->task, 0, t->runner, 1, 0);
    if (!wb_reply_is_valid(reply))
        return;
    wb_cpu_time_start(reply);
    if (warm_up && job->first_calls)
        reply->usage.seconds = wb_time_calls(t->task, 0, t->runner, UINT64_MAX, job->seconds);
    else
        reply->usage.seconds = wb_gbench_time(timed_loop, argument, job->seconds, !warm_up);
    wb_cpu_time_stop(reply);
    if (reply->usage.seconds <= 0 && wb_reply_is_valid(reply))
        reply->unusable = WB_FAIL(&reply->message, true,
                                  "Google Benchmark gave no time; is a BENCHMARK_* variable set?");
}

/* Several independent chains, so that it feels a neighbour on the same core as most code does. */
double wb_pace(void) {
    enum { ROUNDS = 200, WORDS = 1024, CHAINS = 4 }; /* about 100 µs */
    static volatile uint64_t words[WORDS];
    uint64_t sums[CHAINS] = {words[0]};
    const double start = wb_now();
    for (uint64_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < WORDS; i += CHAINS)
            for (size_t chain = 0; chain < CHAINS; chain++)
                sums[chain] += words[i + chain] ^ (round + i);
    words[0] = sums[0] + sums[1] + sums[2] + sums[3];
    return wb_now() - start;
}

/* How long this thread has been ready to run, and had no core. 0 if the system does not tell. */
static double seconds_queued(void) {
    wb_buffer text = {0};
    wb_error unused;
    wb_read_file("/proc/self/schedstat", &text, &unused);
    char *second = NULL;
    (void)strtod(wb_buffer_text(&text), &second);
    const double seconds = 1e-9 * strtod(second, NULL);
    wb_buffer_free(&text);
    return seconds;
}

void wb_time_alone(const wb_task *task, wb_solver_reply *reply) {
    static const double MOST_QUEUED = 0.99;
    wb_random random = wb_random_seeded(task->job->seed);
    timing t = {task, wb_timed_runner(task, 0, &random, reply), 0};
    const double before = wb_pace(), start = wb_now(), queued = seconds_queued();
    wb_at_random_depth(&random, take_sample, &t);
    const double share_queued = (seconds_queued() - queued) / (wb_now() - start);
    reply->pace_seconds = (before + wb_pace()) / 2 / (1 - fmin(share_queued, MOST_QUEUED));
    wb_tables_free(&t.runner->tables, reply);
    wb_runner_require_intact(t.runner, &task->instances);
    t.runner->close(t.runner);
}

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
 * threads rule that out, a later call is made here. */
static void time_in_copies(wb_runner *runner, wb_solver_reply *reply) {
    enum { PRIMING_CALLS = 4 }; /* a cache may wait for a question to come again */
    const double first = quickest_in_copies(runner);
    double warm = INFINITY;
    for (int call = 0; call < PRIMING_CALLS; call++) {
        wb_runner_solve(runner);
        warm = fmin(warm, reply->usage.seconds);
    }
    reply->later_seconds = wb_has_threads() ? with_allowance(warm) : quickest_in_copies(runner);
    reply->usage.seconds = first;
    reply->usage.busy_seconds = warm;
}

/* The kinds take turns, so that the interpreter is as warm for the last of each. */
static void time_between_loads(wb_runner *runner, wb_solver_reply *reply) {
    enum { FEWEST_ROUNDS = 3 };
    const double end = wb_now() + runner->warming_seconds;
    double first = INFINITY, warm = INFINITY;
    for (int round = 0; wb_reply_is_valid(reply) && (round < FEWEST_ROUNDS || wb_now() < end);
         round++) {
        double seconds = 0;
        call_afresh(runner, &seconds);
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
    (runner->forget ? time_between_loads : time_in_copies)(runner, reply);
    wb_tables_free(&runner->tables, reply);
    runner->close(runner);
}

void wb_mark_calls(const wb_task *task, wb_solver_reply *reply) {
    wb_random random = wb_random_seeded(task->job->seed);
    wb_runner *runner = wb_timed_runner(task, 0, &random, reply);
    runner->marking = true;
    for (size_t done = 0; done < runner->count && wb_reply_is_valid(reply); reply->iterations++)
        done += wb_runner_batch(runner, runner->count - done, &reply->usage.seconds);
    runner->close(runner);
}
