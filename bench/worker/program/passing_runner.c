/* Runs a pasted C or C++ solution. */
#include <stdlib.h>

#include "bench/worker/program/runner.h"

typedef struct {
    wb_runner runner;
    wb_adapted *adapted;
    const wb_instance *const *batch;
    wb_answer answer;
} passing_runner;

static void release(wb_runner *runner) {
    wb_adapted_release(((passing_runner *)runner)->adapted);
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
    runner->reply->outcome = wb_adapted_stage(r->adapted, batch, calls, &runner->reply->message);
}

static void solve(wb_runner *runner, const wb_instance *const *batch, size_t calls) {
    (void)batch, (void)calls;
    wb_adapted_call(((passing_runner *)runner)->adapted);
}

static const wb_answer *answer(wb_runner *runner, size_t call) {
    passing_runner *r = (passing_runner *)runner;
    runner->reply->outcome =
        wb_adapted_answer(r->adapted, call, r->batch[call], &r->answer, &runner->reply->message);
    return wb_reply_is_valid(runner->reply) ? &r->answer : NULL;
}

static void close_runner(wb_runner *runner) {
    release(runner);
    wb_answer_clear(&((passing_runner *)runner)->answer);
    free(runner);
}

wb_runner *wb_passing_runner(wb_adapted *adapted) {
    passing_runner *r = wb_resize(NULL, 1, sizeof *r);
    *r = (passing_runner){.runner = {prepare, solve, answer, wb_callee_as_good,
                                     .close = close_runner, .stage = stage, .release = release,
                                     .function = &adapted->function},
                          .adapted = adapted};
    wb_answer_init(&r->answer);
    return &r->runner;
}
