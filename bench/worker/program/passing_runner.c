/* Runs a candidate that is a callee: a pasted solution, or a function in an interpreter.
 *
 * An interpreter reads its own clock, and its peak of memory is the growth of its resident set. A
 * small need is lost in its spare memory, so Python then traces its objects instead. */
#include <stdlib.h>

#include "bench/worker/program/peak.h"
#include "bench/worker/program/runner.h"

typedef struct {
    wb_runner runner;
    wb_callee *callee;
    const wb_instance *const *batch;
    size_t peak_bytes;
    wb_answer answer;
} passing_runner;

static void take_outcome(wb_runner *runner) {
    wb_callee *callee = ((passing_runner *)runner)->callee;
    if (callee->outcome != WB_UNVERIFIED) {
        runner->reply->outcome = callee->outcome;
        runner->reply->message = callee->message;
    }
}

static void release(wb_runner *runner) {
    wb_callee *callee = ((passing_runner *)runner)->callee;
    callee->release(callee);
}

/* The copies of a batch should stay in the cache, as those of one call would. */
static size_t prepare(wb_runner *runner, size_t most) {
    enum { BATCH_ITEMS = 4096 };
    release(runner);
    return WB_MIN(most, 1 + BATCH_ITEMS / (1 + wb_instance_items(runner->instances)));
}

static void stage(wb_runner *runner, const wb_instance *const *batch, size_t calls) {
    passing_runner *r = (passing_runner *)runner;
    r->batch = batch;
    r->callee->stage(r->callee, batch, calls);
}

static void solve(wb_runner *runner, const wb_instance *const *batch, size_t calls) {
    (void)batch, (void)calls;
    passing_runner *r = (passing_runner *)runner;
    const pid_t measured = runner->counting ? r->callee->interpreter : 0;
    const size_t before = measured ? wb_restart_peak(measured) : 0;
    r->callee->call(r->callee);
    if (measured) {
        const size_t peak = wb_resident_peak(measured);
        r->peak_bytes = peak - WB_MIN(peak, before);
        runner->reply->usage.meter = WB_INTERPRETER;
    }
    take_outcome(runner);
}

static const wb_answer *answer(wb_runner *runner, size_t call) {
    passing_runner *r = (passing_runner *)runner;
    const bool given = wb_callee_answer(r->callee, call, r->batch[call], &r->answer);
    take_outcome(runner);
    return given ? &r->answer : NULL;
}

static bool as_good(const wb_runner *runner, const wb_instance *instance, const wb_answer *given,
                    const wb_answer *expected) {
    const wb_kernels *kernels = ((const passing_runner *)runner)->callee->function.kernels;
    return kernels ? wb_answers_agree(given, expected, wb_instance_tolerance(kernels, instance))
                   : wb_is_as_good(runner, instance, given, expected);
}

static void forget(wb_runner *runner) {
    wb_callee *callee = ((passing_runner *)runner)->callee;
    callee->forget(callee);
    take_outcome(runner);
}

/* Tracing takes several times the time and the memory. If it fails, the first peak stands. */
static void refine_peak(wb_runner *runner) {
    static const double MOST_SECONDS = 0.25;
    enum { MOST_BYTES = 8 << 20 };
    passing_runner *r = (passing_runner *)runner;
    wb_solver_reply *reply = runner->reply;
    if (reply->usage.seconds > MOST_SECONDS || reply->usage.peak_bytes > MOST_BYTES)
        return;
    r->callee->forget(r->callee);
    r->callee->stage(r->callee, r->batch, 1);
    const size_t traced = r->callee->trace(r->callee);
    if (traced > 0 && wb_count_covers(traced, reply->usage.peak_bytes)) {
        reply->usage.peak_bytes = traced;
        reply->usage.meter = WB_TRACEMALLOC;
    }
}

static void close_runner(wb_runner *runner) {
    release(runner);
    wb_answer_clear(&((passing_runner *)runner)->answer);
    free(runner);
}

wb_runner *wb_passing_runner(wb_callee *callee) {
    passing_runner *r = wb_resize(NULL, 1, sizeof *r);
    *r = (passing_runner){.runner = {prepare, solve, answer, as_good, .close = close_runner,
                                     .stage = stage, .release = release},
                          .callee = callee};
    if (callee->interpreter) {
        r->runner.forget = forget;
        r->runner.refine_peak = refine_peak;
        r->runner.own_seconds = &callee->seconds;
        r->runner.own_cpu_seconds = &callee->cpu_seconds;
        r->runner.warming_seconds = callee->warming_seconds;
        r->runner.peak_bytes = &r->peak_bytes;
    }
    callee->outcome = WB_UNVERIFIED;
    wb_answer_init(&r->answer);
    return &r->runner;
}
