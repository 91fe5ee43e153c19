#include "bench/worker/program/runner.h"

#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench/worker/program/cpu_time.h"
#include "bench/worker/program/defined.h"
#include "bench/worker/program/peak.h"
#include "bench/worker/worker.h"

/* Loading a library can change the floating-point mode, as one built with -Ofast does. A candidate
 * starts from the usual mode, whatever the problem's file did. */
wb_solver_code wb_load_candidate(const char *path, const char *symbols, wb_error *error) {
    static wb_solver_code loaded; /* a worker only ever has one */
    if (loaded.function)
        return loaded;
    fesetenv(FE_DFL_ENV);
    char *rest = wb_sprintf("%s", symbols);
    loaded.function = wb_load_function(path, strsep(&rest, ","), error);
    walkbench_function companions[WB_COMPANIONS] = {NULL};
    for (size_t i = 0; i < WB_COMPANIONS && rest && loaded.function; i++) {
        const char *symbol = strsep(&rest, ",");
        if (*symbol && !(companions[i] = wb_load_function(path, symbol, error)))
            loaded.function = NULL;
    }
    loaded.setup = (walkbench_prepare *)companions[WB_SETUP_SYMBOL];
    loaded.teardown = (walkbench_teardown *)companions[WB_TEARDOWN_SYMBOL];
    loaded.inverse = companions[WB_INVERSE_SYMBOL];
    return loaded;
}

static size_t count_threads(pid_t process) {
    enum { OTHER_LINKS = 2 }; /* beside each thread's "..", the folder has its name and its "." */
    char path[32];
    struct stat tasks;
    snprintf(path, sizeof path, "/proc/%d/task", process);
    return stat(process ? path : "/proc/self/task", &tasks) == 0 ? tasks.st_nlink - OTHER_LINKS : 1;
}

/* Likewise. An interpreter that has died is started again. Null if it cannot be loaded. */
static wb_runner *open_callee(const wb_job *job, size_t side, const char *address, const char *code,
                              wb_error *error) {
    static wb_interpreter interpreter;
    static wb_adapted adapted;
    if (wb_is_interpreted_address(address)) {
        if (!interpreter.dialogue.running) {
            interpreter.function = wb_callee_function(address);
            if (wb_interpreter_open(&interpreter, code, job->solvers[side].fork_server, error) !=
                WB_OK)
                return NULL;
            interpreter.threads = count_threads(interpreter.greeting.process);
        }
        return wb_interpreting_runner(job, side, &interpreter);
    }
    if (!adapted.adapter) {
        fesetenv(FE_DFL_ENV);
        adapted.function = wb_callee_function(address);
        if (wb_adapted_load(&adapted, code, error) != WB_OK)
            return NULL;
    }
    return wb_passing_runner(&adapted);
}

wb_runner *wb_runner_open(const wb_job *job, size_t side, const char *problem, const char *path,
                          const char *symbol, wb_solver_reply *reply) {
    const bool is_callee = wb_is_callee_address(symbol);
    if (!job->built_in && (!is_callee || wb_callee_function(symbol).passing == WB_AS_ARRAYS))
        wb_define(*path && !*symbol ? path : problem);
    wb_runner *runner = NULL;
    const wb_solver_spec *spec = &job->solvers[side];
    wb_solver_code code = {0};
    if (is_callee)
        runner = open_callee(job, side, symbol, path, &reply->message);
    else if (*symbol)
        code = wb_load_candidate(path, symbol, &reply->message);
    else if (!job->built_in)
        code = wb_defined.solvers[spec->index];
    reply->outcome = WB_UNVERIFIED;
    reply->unusable = *symbol && !code.function && !runner;
    reply->usage.allocations = NAN;
    if (!runner)
        runner = job->built_in ? wb_linked_runner(problem, job, side, code.function)
                               : wb_calling_runner(job, side, code.function);
    runner->problem = problem;
    runner->tables = (wb_tables){code.setup, .teardown = code.teardown};
    runner->author = (walkbench_author){spec->name, code.inverse};
    runner->call_seconds = spec->seconds;
    runner->count = WB_MAX(spec->instances, 1);
    runner->reply = reply;
    return runner;
}

/* What the clock shows for doing nothing: the least of a few tries. */
static double clock_cost(void) {
    enum { TRIES = 32 };
    static double least = INFINITY;
    for (int i = isinf(least) ? 0 : TRIES; i < TRIES; i++) {
        const double start = wb_now();
        least = fmin(least, wb_now() - start);
    }
    return least;
}

/* A pool is there for the branch predictor's sake, and must not turn into a test of the cache. So
 * each input is read once before its call, which leaves it where a repeated one would be. */
static size_t fetch(const wb_instance *instance) {
    enum { CACHE_LINE = 64 };
    size_t total = 0;
    (void)*(const volatile uint64_t *)instance->scalars;
    for (size_t i = 0; i < instance->array_count; i++) {
        const size_t bytes = wb_array_bytes(instance->arrays[i]);
        for (size_t at = 0; at < bytes; at += CACHE_LINE)
            (void)((const volatile char *)instance->arrays[i].data)[at];
        total += bytes + CACHE_LINE;
    }
    return total + (size_t)2 * CACHE_LINE;
}

static size_t choose_batch(wb_runner *runner, size_t most, const wb_instance **batch) {
    enum { BATCH_BYTES = 8 << 10 }; /* with their answers, they stay in the first-level cache */
    size_t calls = 0;
    for (size_t bytes = 0; calls < most && (bytes < BATCH_BYTES || runner->fresh_arguments);
         calls++) {
        batch[calls] = &runner->instances[runner->next];
        if (runner->count > 1 && runner->tables.items)
            wb_table_fetch(&runner->tables.items[runner->next]);
        bytes += runner->count > 1 ? fetch(batch[calls]) : 0;
        runner->next = runner->next + 1 < runner->count ? runner->next + 1 : 0;
    }
    return calls;
}

/* Not inlined, as its frame would count towards the solver's stack. */
__attribute__((noinline)) void wb_runner_inspect(wb_runner *runner, const wb_instance *instance,
                                                 const wb_answer *given) {
    enum { LONGEST = 100 };
    if (given && runner->collected)
        wb_answer_pack(given, runner->collected);
    if (!given || runner->collected)
        return;
    const wb_answer *expected = &runner->expected[instance - runner->instances];
    if (runner->as_good(runner, instance, given, expected))
        return;
    runner->reply->outcome =
        WB_FAIL(&runner->reply->message, WB_MISTAKEN,
                "its answer changed when it was called again on the same instance: it gave %.200s "
                "while it was timed; expected %.200s, as at first",
                wb_label_answer(given, LONGEST).text, wb_label_answer(expected, LONGEST).text);
    runner->reply->usage.left_threads = wb_runner_has_threads(runner);
}

/* The batch that is ready. It is off the stack, whose depth is measured. */
static const wb_instance *batch[WB_MOST_CALLS];
static size_t batch_calls;

static void ready_batch(wb_runner *runner, uint64_t most) {
    clock_cost(); /* so that its first call is no part of the solver's stack */
    batch_calls = choose_batch(runner, runner->prepare(runner, WB_MIN(most, WB_MOST_CALLS)), batch);
    if (runner->stage)
        runner->stage(runner, batch, batch_calls);
}

__attribute__((noinline)) static double clock_calls(wb_runner *runner, size_t calls) {
    const double start = wb_now();
    runner->solve(runner, batch, calls);
    return wb_now() - start;
}

static double clock_batch(wb_runner *runner) {
    /* So that our own code is in the cache, whatever making the batch has pushed out. */
    for (int dry_runs = runner->fresh_arguments ? 4 : 0; dry_runs > 0; dry_runs--)
        clock_calls(runner, 0);
    wb_now();
    const double elapsed = clock_calls(runner, batch_calls);
    return fmax(elapsed - clock_cost(), elapsed / 2);
}

static double clock_batch_and_cpu(wb_runner *runner) {
    const bool may_wait = runner->call_seconds > WB_SHORTEST_WAIT;
    const double before = may_wait ? wb_own_cpu_seconds() : 0, seconds = clock_batch(runner);
    const double cpu = may_wait ? fmin(wb_own_cpu_seconds() - before, seconds) : seconds;
    runner->reply->clocked_seconds += seconds;
    runner->reply->cpu_seconds += cpu;
    runner->call_seconds = seconds / (double)batch_calls;
    return seconds;
}

/* See bench/meters/callgrind.h. */
static void mark_batch(wb_runner *runner) {
    (void)geteuid();
    runner->solve(runner, batch, batch_calls);
    (void)getegid();
}

size_t wb_runner_batch(wb_runner *runner, uint64_t most, double *seconds) {
    if (runner->delegate)
        return runner->delegate(runner, most, seconds);
    ready_batch(runner, most);
    if (runner->marking)
        mark_batch(runner);
    else
        *seconds += clock_batch_and_cpu(runner);
    if (runner->finish)
        runner->finish(runner);
    for (size_t i = 0;
         wb_runner_is_timed(runner) && i < batch_calls && wb_reply_is_valid(runner->reply); i++)
        wb_runner_inspect(runner, batch[i], runner->answer(runner, i));
    return batch_calls;
}

const wb_answer *wb_runner_solve(wb_runner *runner) {
    errno = 0;
    runner->reply->usage.seconds = 0;
    if (wb_reply_is_valid(runner->reply))
        wb_runner_batch(runner, 1, &runner->reply->usage.seconds);
    return wb_reply_is_valid(runner->reply) ? runner->answer(runner, 0) : NULL;
}

static void solve_ready(void *argument) {
    wb_runner *runner = argument;
    errno = 0;
    runner->reply->usage.seconds = clock_batch(runner);
}

/* What it keeps is counted from before its arguments are made until they are freed, since it may
 * change them. Only reading its answer is left out. */
const wb_answer *wb_runner_measure(wb_runner *runner) {
    wb_solver_reply *reply = runner->reply;
    if (!wb_reply_is_valid(reply))
        return NULL;
    if (runner->measure)
        return runner->measure(runner);
    ptrdiff_t kept = -wb_heap_bytes();
    ready_batch(runner, 1);
    reply->usage.argument_bytes = (size_t)WB_MAX(kept + wb_heap_bytes(), 0);
    const clock_t ticks = clock();
    runner->counting = true;
    if (runner->peak_bytes) {
        solve_ready(runner);
        reply->usage.peak_bytes = *runner->peak_bytes;
        reply->usage.allocations = runner->allocations ? (double)*runner->allocations : NAN;
    } else {
        wb_measure_peak(solve_ready, runner, &reply->usage.room_bytes, reply);
    }
    reply->usage.busy_seconds = (double)(clock() - ticks) / CLOCKS_PER_SEC;
    if (runner->finish)
        runner->finish(runner);
    kept += wb_heap_bytes();
    const wb_answer *answer = wb_reply_is_valid(reply) ? runner->answer(runner, 0) : NULL;
    kept -= wb_heap_bytes();
    if (runner->release)
        runner->release(runner);
    reply->usage.kept_bytes =
        runner->peak_bytes || runner->exact ? 0 : (size_t)WB_MAX(kept + wb_heap_bytes(), 0);
    return answer;
}

void wb_runner_require_intact(wb_runner *runner, const wb_instances *instances) {
    const size_t changed =
        runner->delegate ? instances->count : wb_first_changed(instances); /* it had copies */
    if (changed == instances->count)
        return;
    runner->reply->outcome = WB_FAIL(&runner->reply->message, WB_MISTAKEN,
                                     "it wrote to its input, which must not change");
    wb_instances_mark(instances, changed);
}

void wb_runner_audit(wb_runner *runner, const wb_instances *instances) {
    wb_solver_reply *reply = runner->reply;
    wb_runner_require_intact(runner, instances);
    if (runner->keeps_time && !runner->keeps_time(runner) && wb_reply_is_valid(reply))
        reply->outcome = WB_FAIL(&reply->message, WB_UNSUPPORTED, WB_CLOCK_REFUSAL);
}

bool wb_runner_has_threads(const wb_runner *runner) {
    return count_threads(runner->process) > WB_MAX(runner->own_threads, 1);
}

void wb_record_death(wb_solver_reply *reply, int status, uint64_t oom_kills_before) {
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
              signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const bool starved = wb_killed_for_memory(code, signal, oom_kills_before);
    const wb_ending ending =
        wb_ending_of(&(wb_call){0}, starved ? WB_STARVED : WB_EXITED, code, signal, "");
    reply->outcome = ending.outcome;
    reply->message = ending.note;
    wb_name_stage(reply->stage, &reply->message);
}
