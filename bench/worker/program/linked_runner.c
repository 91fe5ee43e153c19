/* Runs an algorithm or a candidate of a built-in problem. */
#include <stdlib.h>
#include <string.h>

#include "bench/worker/linked.h"
#include "bench/worker/program/runner.h"
#include "kernels/solve.h"

typedef struct {
    wb_runner runner;
    const wb_kernels *kernels;
    const wb_algorithm *algorithm; /* or */
    walkbench_function candidate;
    wb_context context;
    size_t answer_count; /* that are ready for use */
    wb_answer answers[WB_MOST_CALLS];
} linked_runner;

/* GMP's hooks take no argument, so the context that they charge is a global of the worker. */
static wb_context *charged;
static uint64_t allocations; /* by the context and by GMP, in the last batch */

static void *gmp_resize(void *block, size_t old_bytes, size_t bytes) {
    if (charged)
        wb_account(charged, old_bytes, bytes);
    allocations++;
    return wb_resize(block, bytes, 1);
}

static void *gmp_allocate(size_t bytes) {
    return gmp_resize(NULL, 0, bytes);
}

static void gmp_free(void *block, size_t bytes) {
    if (charged)
        wb_account(charged, bytes, 0);
    free(block);
}

static void add_answer(linked_runner *r) {
    wb_answer_init(&r->answers[r->answer_count]);
    r->answers[r->answer_count++].kind = r->kernels->answer;
}

/* An exact answer may have millions of digits. */
static size_t prepare(wb_runner *runner, size_t most) {
    linked_runner *r = (linked_runner *)runner;
    runner->exact = runner->instances->scalars[WB_EXACT_SCALAR];
    const size_t calls = runner->exact ? 1 : most;
    while (r->answer_count < calls)
        add_answer(r);
    return calls;
}

static void call_candidate(wb_runner *runner, const wb_instance *const *batch, size_t calls) {
    linked_runner *r = (linked_runner *)runner;
    for (size_t i = 0; i < calls; i++)
        r->kernels->call(r->candidate, batch[i], &r->answers[i]);
}

static void run_algorithm(wb_runner *runner, const wb_instance *const *batch, size_t calls) {
    linked_runner *r = (linked_runner *)runner;
    charged = runner->counting ? &r->context : NULL;
    const uint64_t before = r->context.allocations;
    allocations = 0;
    for (size_t i = 0; i < calls; i++)
        if (wb_solve(&r->context, r->kernels, r->algorithm, batch[i], &r->answers[i]) != WB_OK) {
            runner->reply->outcome = r->context.out_of_memory ? WB_MEMORY : WB_UNSUPPORTED;
            runner->reply->message = r->context.error;
            break;
        }
    allocations += r->context.allocations - before;
    charged = NULL;
}

static const wb_answer *answer(wb_runner *runner, size_t call) {
    return &((linked_runner *)runner)->answers[call];
}

static bool as_good(const wb_runner *runner, const wb_instance *instance, const wb_answer *given,
                    const wb_answer *expected) {
    const wb_kernels *kernels = ((const linked_runner *)runner)->kernels;
    return wb_answers_agree(given, expected, wb_instance_tolerance(kernels, instance));
}

static void close_runner(wb_runner *runner) {
    for (size_t i = 0; i < ((linked_runner *)runner)->answer_count; i++)
        wb_answer_clear(&((linked_runner *)runner)->answers[i]);
    free(runner);
}

wb_runner *wb_linked_runner(const char *problem, const wb_job *job, size_t side,
                            walkbench_function candidate) {
#define ADDRESS_OF_KERNELS(name) &wb_##name##_kernels,
    static const wb_kernels *const all[] = {WB_PROBLEMS(ADDRESS_OF_KERNELS)};
    size_t which = 0;
    while (which + 1 < WB_COUNT(all) && strcmp(all[which]->name, problem) != 0)
        which++;
    mp_set_memory_functions(gmp_allocate, gmp_resize, gmp_free);
    const wb_solver_spec *spec = &job->solvers[side];
    linked_runner *r = wb_resize(NULL, 1, sizeof *r);
    *r = (linked_runner){
        .runner = {prepare, candidate ? call_candidate : run_algorithm, answer, as_good,
                   .close = close_runner},
        .kernels = all[which],
        .algorithm = candidate ? NULL : wb_linked_algorithm(all[which], spec->index),
        .candidate = candidate,
        .context = {.isa = spec->isa, .threads = spec->threads, .memory_limit = job->memory_limit}};
    if (r->algorithm && r->algorithm->kind != WB_FOREIGN) {
        r->runner.peak_bytes = &r->context.peak_bytes;
        r->runner.allocations = &allocations;
    }
    add_answer(r);
    return &r->runner;
}
