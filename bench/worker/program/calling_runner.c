/* Runs a solver of a user's problem, through the problem's `call`.
 *
 * Each call of a batch has a result of its own, and its own piece of zeroed room. So a solver never
 * finds an earlier answer where it should write one, and every answer is still there to be compared
 * when the clock has stopped. The room is mapped apart from the heap, which keeps it out of the
 * solver's peak of memory. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/worker/program/defined.h"
#include "bench/worker/program/runner.h"
#include "bench/worker/program/stage.h"
#include "core/context.h"
#include "support/process.h"

enum {
    ROOM_BYTES = 16 << 10, /* for a batch of small answers: it stays in the first-level cache */
    CACHE_LINE = 64
};

/* A batch should take this long, so that reading the clock is little of it. */
static const double CLOCKED_SECONDS = 2e-6;

/* It follows each answer, to show a write past the end. */
static const uint64_t CANARY = UINT64_C(0x5CA1AB1ED15EA5E7);

/* A mapping, of which this is the first cache line. */
typedef struct block {
    struct block *older;
    size_t bytes, used;
} block;

typedef struct {
    wb_runner runner;
    walkbench_function solver;
    block *room;
    size_t call_bytes;     /* of room that one call is expected to take */
    size_t calls;          /* in the last batch */
    size_t argument_bytes; /* that `before` makes for one call */
    double before_seconds; /* that it takes for that */
    bool may_rehearse;     /* Its calls are timed as repeated ones. */
    bool rehearsing;       /* The batch has one more call, which is off the clock. */
    walkbench_result rehearsal;
    wb_answer shown; /* one of the results, whose items it only borrows */
    walkbench_result results[WB_MOST_CALLS];
} calling_runner;

static calling_runner *running;

static void map_block(calling_runner *r, size_t bytes) {
    bytes = wb_size_sum(bytes, CACHE_LINE);
    block *mapped = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        _exit(WB_EXIT_NO_MEMORY);
    wb_advise_huge_pages(mapped, bytes);
    memset(mapped, 0, bytes); /* so that its pages are there */
    *mapped = (block){r->room, bytes, CACHE_LINE};
    r->room = mapped;
}

static void unmap_blocks(block **newest) {
    for (block *older; *newest; *newest = older) {
        older = (*newest)->older;
        munmap(*newest, (*newest)->bytes);
    }
}

static size_t room_left(const calling_runner *r) {
    return r->room ? r->room->bytes - r->room->used : 0;
}

/* Text gets one more byte, so that C's string functions may end it. */
static size_t canary_offset(wb_array answer) {
    return answer.count * wb_types[answer.type].size + (answer.type == WALKBENCH_CHAR);
}

static size_t slot_bytes(size_t bytes) {
    return (bytes + sizeof CANARY + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static bool is_array(const walkbench_result *result) {
    return result->answer.data && result->answer.data != &result->number;
}

static void *output(walkbench_result *out, walkbench_type type, size_t count) {
    if ((unsigned)type >= WB_TYPES)
        wb_give_up(WB_EXIT_MISUSE, "walkbench_output was given no valid type");
    if (count > PTRDIFF_MAX / sizeof(double)) /* most likely a solver's count of -1 */
        wb_give_up(EXIT_FAILURE, "walkbench_output was asked for %td items", (ptrdiff_t)count);
    const size_t bytes = canary_offset((wb_array){NULL, count, type}), slot = slot_bytes(bytes);
    if (slot > room_left(running))
        map_block(running, slot);
    char *data = (char *)running->room + running->room->used;
    running->room->used += slot;
    running->runner.reply->usage.room_bytes += slot;
    memcpy(data + bytes, &CANARY, sizeof CANARY);
    if (is_array(out) && out->answer.type == type)
        memcpy(data, out->answer.data, WB_MIN(count, out->answer.count) * wb_types[type].size);
    out->answer = (wb_array){data, count, type};
    return data;
}

/* A call's fresh arguments should still be in the cache, as they would be for a caller. But calls
 * that are much shorter than reading the clock need company more than that. */
static size_t calls_with_arguments(const calling_runner *r) {
    static const double MAKING_SECONDS = 0.02, FEW = 4;
    const double bytes = (double)(r->argument_bytes + r->call_bytes + 1);
    const double wanted = fmax(ROOM_BYTES / bytes, ceil(CLOCKED_SECONDS / r->runner.call_seconds)),
                 affordable = fmin(WB_MOST_ARGUMENT_BYTES / bytes,
                                   fmax(MAKING_SECONDS / r->before_seconds, FEW));
    return (size_t)fmax(fmin(fmin(wanted, affordable), WB_MOST_CALLS), 1);
}

/* Making large arguments pushes the solver's code out of the cache, and fetching that would be most
 * of a short call's time. */
static bool needs_rehearsal(const calling_runner *r) {
    enum { LARGE_BYTES = 64 << 10 };
    return r->may_rehearse && r->argument_bytes > LARGE_BYTES &&
           r->runner.call_seconds < CLOCKED_SECONDS;
}

static size_t prepare(wb_runner *runner, size_t most) {
    calling_runner *r = (calling_runner *)runner;
    if (r->calls > 0)
        r->call_bytes =
            WB_MAX(r->call_bytes, runner->reply->usage.room_bytes / (r->calls + r->rehearsing));
    r->rehearsing = needs_rehearsal(r);
    r->rehearsal.answer.data = NULL;
    runner->reply->usage.room_bytes = 0;
    for (size_t i = 0; i < r->calls; i++)
        r->results[i].answer.data = NULL;
    most = runner->fresh_arguments ? WB_MIN(most, calls_with_arguments(r)) : most;
    const size_t needed = r->call_bytes * (runner->fresh_arguments ? most + r->rehearsing : 1);
    if (r->room && !r->room->older && r->room->bytes >= needed + CACHE_LINE) {
        memset((char *)r->room + CACHE_LINE, 0, r->room->used - CACHE_LINE);
        r->room->used = CACHE_LINE;
    } else {
        unmap_blocks(&r->room);
        if (r->call_bytes > 0)
            map_block(r, WB_MAX(needed, ROOM_BYTES));
    }
    running = r;
    return r->call_bytes > 0 ? WB_MIN(most, room_left(r) / r->call_bytes) : most;
}

/* An answer that is being timed has been given once already, within the limits. */
static void enter(wb_runner *runner, wb_stage stage) {
    runner->reply->stage = stage;
    (wb_runner_is_timed(runner) ? wb_enter_stage : wb_announce_stage)(stage);
}

static void stage(wb_runner *runner, const wb_instance *const *batch, size_t calls) {
    calling_runner *r = (calling_runner *)runner;
    for (size_t i = 0; i < calls && runner->tables.items; i++)
        r->results[i].state = runner->tables.items[batch[i] - runner->instances].state;
    if (!wb_defined.before)
        return;
    enter(runner, WB_BEFORE_CALL);
    if (r->rehearsing)
        r->rehearsal.arguments = wb_defined.before(batch[0]->arrays);
    const double start = wb_now();
    for (size_t i = 0; i < calls; i++)
        r->results[i].arguments = wb_defined.before(batch[i]->arrays);
    r->before_seconds = (wb_now() - start) / (double)calls;
    enter(runner, WB_CALLING);
    for (size_t i = 0; i < calls; i++) {
        __builtin_prefetch(r->results[i].arguments);
        __builtin_prefetch(batch[i]->arrays);
        __builtin_prefetch(&r->results[i].answer, 1);
    }
    r->rehearsal.state = r->results[0].state;
    if (r->rehearsing)
        wb_defined.call(r->solver, batch[0]->arrays, &r->rehearsal);
}

static void finish(wb_runner *runner) {
    calling_runner *r = (calling_runner *)runner;
    if (!wb_defined.after)
        return;
    enter(runner, WB_AFTER_CALL);
    for (size_t i = 0; i < r->calls; i++)
        wb_defined.after(r->results[i].arguments, &r->results[i]);
    if (r->rehearsing)
        wb_defined.after(r->rehearsal.arguments, &r->rehearsal);
    enter(runner, WB_CALLING);
}

static void solve(wb_runner *runner, const wb_instance *const *batch, size_t calls) {
    calling_runner *r = (calling_runner *)runner;
    walkbench_call *const call = wb_defined.call;
    r->calls = calls;
    for (size_t i = 0; i < calls; i++)
        call(r->solver, batch[i]->arrays, &r->results[i]);
}

static bool is_sound(wb_runner *runner, const walkbench_result *result) {
    wb_solver_reply *reply = runner->reply;
    if (!result->answer.data)
        reply->outcome = WB_FAIL(&reply->message, WB_PROBLEM_FAULT,
                                 "the caller %s gave no answer; it must use walkbench_output, "
                                 "walkbench_return_int or walkbench_return_real",
                                 wb_defined.definition.caller);
    else if (is_array(result) &&
             memcmp((const char *)result->answer.data + canary_offset(result->answer), &CANARY,
                    sizeof CANARY) != 0)
        reply->outcome = WB_FAIL(&reply->message, WB_MISTAKEN,
                                 "it wrote past the end of its answer, which has room for %zu",
                                 result->answer.count);
    return wb_reply_is_valid(reply);
}

static const wb_answer *answer(wb_runner *runner, size_t call) {
    calling_runner *r = (calling_runner *)runner;
    r->shown.items = r->results[call].answer;
    r->shown.single = !is_array(&r->results[call]);
    return is_sound(runner, &r->results[call]) ? &r->shown : NULL;
}

bool wb_is_as_good(const wb_runner *runner, const wb_instance *instance, const wb_answer *given,
                   const wb_answer *expected) {
    const wb_array later = given->items, first = expected->items;
    const wb_tolerance each = wb_defined.definition.tolerance;
    if (wb_arrays_identical(later, first))
        return true;
    if (wb_defined.accepts)
        return wb_defined.accepts(wb_sign_inputs(instance, runner->author).arrays, later, first);
    /* Each of the two may be off by the tolerance, in opposite directions. */
    return later.type == first.type && later.count == first.count &&
           wb_first_difference(later, first,
                               (wb_tolerance){2 * each.relative, 2 * each.absolute}) == first.count;
}

static void close_runner(wb_runner *runner) {
    calling_runner *r = (calling_runner *)runner;
    unmap_blocks(&r->room);
    free(r);
}

wb_runner *wb_calling_runner(const wb_job *job, size_t side, walkbench_function solver) {
    calling_runner *r = wb_resize(NULL, 1, sizeof *r);
    *r = (calling_runner){.runner = {prepare, solve, answer, wb_is_as_good, .close = close_runner,
                                     .stage = stage, .finish = finish,
                                     .fresh_arguments = wb_defined.before},
                          .solver = solver,
                          .may_rehearse = wb_defined.before &&
                                          (job->kind == WB_JOB_TIME || job->kind == WB_JOB_PAIRS) &&
                                          job->solvers[side].warm_up && !job->first_calls,
                          .rehearsal.output = output,
                          .argument_bytes = job->solvers[side].argument_bytes,
                          .call_bytes = job->solvers[side].room_bytes,
                          .shown.kind = WB_ITEMS};
    for (size_t i = 0; i < WB_MOST_CALLS; i++)
        r->results[i].output = output;
    return &r->runner;
}
