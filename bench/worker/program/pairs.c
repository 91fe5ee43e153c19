#include "bench/worker/program/pairs.h"

#include <math.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/worker/program/cpu_time.h"
#include "bench/worker/program/disturbance.h"
#include "bench/worker/program/first_call.h"
#include "bench/worker/program/layout.h"
#include "support/process_tree.h"
#include "support/statistics.h"

/* Much shorter than a time slice: a busy neighbour then spoils few turns. */
static const double TURN_SECONDS = 1.5e-4;

/* What the two processes say to each other, in memory that only they share. */
typedef struct {
    size_t first_instance;
    uint64_t calls;       /* or 0, to finish */
    double seconds;       /* of one */
    double clock_reading; /* once it has finished */
    wb_solver_reply reply;
} turn;

typedef struct {
    const wb_task *task;
    size_t number;
    cpu_set_t core;
    uint64_t oom_kills;
    turn *turn;
    pid_t process; /* 0 once it has ended */
    wb_runner *runner;
} side;

/* It wakes on the pair's core, but is then free, so that a solver's threads can spread out. */
static void await_turn(const side *s) {
    fflush(stdout);
    sched_setaffinity(0, sizeof s->core, &s->core);
    kill(getpid(), SIGSTOP);
    wb_regain_cores();
}

/* The other has had the caches and the predictors, so the first calls of a turn do not count. */
static void serve_turns(void *argument) {
    enum { TIMED_FOR_ONE_UNTIMED = 4, MOST_STRETCH = 8 };
    const side *s = argument;
    const wb_job *job = s->task->job;
    const double most = MOST_STRETCH * TURN_SECONDS;
    const bool warm_up = job->solvers[s->number].warm_up;
    if (warm_up && job->first_calls)
        wb_time_calls(s->task, s->number, s->runner, 1, 0);
    wb_cpu_time_start(&s->turn->reply);
    for (await_turn(s); s->turn->calls > 0; await_turn(s)) {
        s->runner->next = s->turn->first_instance % s->runner->count;
        if (warm_up && !job->first_calls)
            wb_time_calls(s->task, s->number, s->runner,
                          wb_divide_up(s->turn->calls, TIMED_FOR_ONE_UNTIMED), most);
        s->turn->seconds = wb_time_calls(s->task, s->number, s->runner, s->turn->calls,
                                         job->whole_passes ? WB_NO_TIME_LIMIT : most);
    }
    wb_cpu_time_stop(&s->turn->reply);
    wb_tables_free(&s->runner->tables, &s->turn->reply);
}

static void await_side(side *s) {
    int status = 0;
    if (waitpid(s->process, &status, WUNTRACED) == s->process && !WIFSTOPPED(status)) {
        s->process = 0;
        wb_record_death(&s->turn->reply, status, s->oom_kills);
    }
}

static void start_side(side *s, uint64_t seed) {
    s->turn = wb_shared_memory(sizeof *s->turn);
    s->process = wb_fork();
    if (s->process == 0) {
        wb_regain_cores();
        wb_random random = wb_random_seeded(seed);
        s->runner = wb_timed_runner(s->task, s->number, &random, &s->turn->reply);
        wb_at_random_depth(&random, serve_turns, s);
        wb_runner_audit(s->runner, &s->task->instances);
        s->turn->clock_reading = wb_now();
        await_turn(s);
        _exit(WB_OK);
    }
}

static double take_turn(side *s, size_t first_instance, uint64_t calls) {
    if (!s->process)
        return NAN;
    s->turn->first_instance = first_instance;
    s->turn->calls = calls;
    kill(s->process, SIGCONT);
    await_side(s);
    return s->turn->seconds;
}

static void finish_side(side *s, wb_solver_reply *reply) {
    const double before = wb_now();
    take_turn(s, 0, 0);
    *reply = s->turn->reply;
    if (wb_reply_is_valid(reply) && !wb_was_read_since(s->turn->clock_reading, before))
        reply->outcome = WB_FAIL(&reply->message, WB_UNSUPPORTED, WB_CLOCK_REFUSAL);
    if (s->process) {
        kill(s->process, SIGKILL);
        waitpid(s->process, NULL, 0);
    }
}

/* How many calls fill a turn. */
static double calls_for(side *s) {
    enum { GROWTH = 8, LONG_CALL = 16 }; /* so many turns long, even when warm it fills one */
    const wb_job *job = s->task->job;
    if (job->whole_passes)
        return (double)WB_MAX(job->solvers[s->number].instances, 1);
    if (job->first_calls || job->solvers[s->number].seconds > LONG_CALL * TURN_SECONDS)
        return 1;
    double each = 0;
    uint64_t calls = 1;
    while ((each = take_turn(s, 0, calls)) * (double)calls * GROWTH < TURN_SECONDS)
        calls *= GROWTH;
    return fmax(TURN_SECONDS / each, 1); /* which passes over the NaN of a failure */
}

static bool both_are_valid(const side sides[2]) {
    return wb_reply_is_valid(&sides[0].turn->reply) && wb_reply_is_valid(&sides[1].turn->reply);
}

/* Returns the median of log(second / first), and sets the median seconds of each. */
static double alternate(side sides[2], wb_random *random, double seconds[2]) {
    enum { MOST_PAIRS = 256, ALIKE = 4 };
    const wb_job *job = sides[0].task->job;
    double calls[2] = {0, 0}, times[2][MOST_PAIRS], ratios[MOST_PAIRS];
    size_t first = job->seed % 2, instance = job->first_instance, pairs = 0;
    calls[first] = calls_for(&sides[first]);
    calls[1 - first] = calls_for(&sides[1 - first]);
    if (fmax(calls[0], calls[1]) < ALIKE * fmin(calls[0], calls[1])) /* so the same instances */
        calls[0] = calls[1] = round(sqrt(calls[0] * calls[1]));
    const bool once = !job->solvers[0].warm_up || !job->solvers[1].warm_up;
    const double end = wb_now() + job->seconds;
    do {
        for (size_t i = 0; i < 2; i++) {
            const size_t s = (first + i) % 2;
            times[s][pairs] = take_turn(&sides[s], instance, (uint64_t)calls[s]);
        }
        ratios[pairs] = log(times[1][pairs] / times[0][pairs]);
        /* Past the untimed calls too, and by an odd step, so that it comes to every instance. */
        instance += 2 * (size_t)fmax(calls[0], calls[1]) + 1;
        /* Each order is followed by its reverse. */
        first = pairs % 2 ? wb_random_below(random, 2) : 1 - first;
    } while (++pairs < MOST_PAIRS && !once && both_are_valid(sides) && wb_now() < end);
    for (size_t s = 0; s < 2; s++)
        seconds[s] = wb_median(times[s], pairs);
    return wb_median(ratios, pairs);
}

void wb_time_in_pairs(const wb_task *task, wb_reply *reply) {
    wb_random random = wb_random_seeded(task->job->seed);
    side sides[2] = {{task, .oom_kills = wb_oom_kills()}};
    CPU_SET((size_t)WB_MAX(sched_getcpu(), 0), &sides[0].core);
    sched_setaffinity(0, sizeof sides[0].core, &sides[0].core);
    sides[1] = sides[0];
    sides[1].number = 1;
    /* They load at once, unless a set-up is timed then. */
    const bool in_turn = task->job->solvers[0].has_setup || task->job->solvers[1].has_setup;
    for (size_t i = 0; i < 2; i++) {
        side *s = &sides[(task->job->seed + i) % 2];
        start_side(s, wb_random_next(&random));
        if (in_turn)
            await_side(s);
    }
    for (size_t i = 0; i < 2 && !in_turn; i++)
        await_side(&sides[i]);
    double seconds[2] = {NAN, NAN};
    const double pace = wb_pace();
    if (both_are_valid(sides))
        reply->log_ratio = alternate(sides, &random, seconds);
    for (size_t s = 0; s < 2; s++) {
        finish_side(&sides[s], &reply->solvers[s]);
        reply->solvers[s].usage.seconds = seconds[s];
        reply->solvers[s].pace_seconds = pace;
    }
}
