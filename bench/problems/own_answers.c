/* The answers to a user's problem: comparing two, and having its checker or its scores look at one.
 */
#include <math.h>
#include <stdio.h>

#include "bench/problems/own.h"
#include "bench/problems/resemblance.h"

/* A candidate's inverse is loaded beside the checker, so it gets a worker that no other shares. */
static wb_worker *worker_for(wb_own_problem *own, const wb_solver *solver) {
    if (!solver->has_inverse || !wb_is_candidate(solver))
        return &own->worker;
    if (own->guest != solver)
        wb_worker_stop(&own->guests_worker);
    own->guest = solver;
    return &own->guests_worker;
}

static wb_status assess(wb_own_problem *own, wb_job job, const wb_question *q, wb_reply *result,
                        wb_error *error) {
    static const double SECONDS_A_BYTE = 1e-7; /* ample for a checker that sorts */
    wb_worker *worker = worker_for(own, q->solver);
    job.instance = *q->instance;
    job.answers[0] = q->given->items;
    job.answers[1] = q->expected->items;
    job.solvers[0].index = wb_is_candidate(q->solver) ? WB_MAX_SOLVERS : q->solver->index;
    snprintf(job.solvers[0].name, sizeof job.solvers[0].name, "%s", q->solver->name);
    wb_message message = wb_job_message(&job, wb_problem_address(&own->base.problem)), reply;
    for (size_t i = 0; i < WB_COUNT(job.answers); i++)
        wb_message_add(&message, job.answers[i].data, wb_array_bytes(job.answers[i]));
    wb_message_add_text(&message, worker == &own->worker ? NULL : q->solver->code);
    wb_message_add_text(&message, worker == &own->worker ? NULL : q->solver->symbol);
    for (size_t i = 0; i < job.instance.array_count; i++)
        wb_message_add(&message, job.instance.arrays[i].data,
                       wb_array_bytes(job.instance.arrays[i]));
    size_t bytes = 0;
    for (size_t i = 0; i < message.count; i++)
        bytes += message.bytes[i];
    const double seconds = fmax(q->timeout, WB_OWN_CODE_SECONDS) + (double)bytes * SECONDS_A_BYTE;
    /* Twice the bytes, so that a limit meant for solvers leaves it room for a copy. */
    WB_TRY(wb_own_call(own, worker, &message, seconds, 2 * bytes, q->memory_limit, &reply, error));
    *result = *(const wb_reply *)reply.parts[0];
    wb_message_free(&reply);
    return WB_OK;
}

static wb_agreement ask_checker(wb_own_problem *own, const wb_question *q, wb_error *detail) {
    wb_reply reply;
    if (assess(own, (wb_job){.kind = WB_JOB_ACCEPT}, q, &reply, detail) != WB_OK) {
        /* Undoing the answer is the solver's own code, or at least fails on its own answer. */
        if (q->solver->has_inverse && q->solver != own->base.problem.reference) {
            wb_error_prefix(detail, "with its inverse, the checker %s ",
                            own->base.definition.checker);
            return WB_DIFFER;
        }
        wb_error_prefix(detail, "the checker %s, on the answer of %s, ",
                        own->base.definition.checker, q->solver->name);
        return WB_CHECKER_FAILED;
    }
    if (reply.accepted)
        return WB_AGREE;
    if (q->given == q->expected)
        return WB_FAIL(
            detail, WB_CHECKER_FAILED, "the checker %s rejects the answer of the reference %s, %s",
            own->base.definition.checker, q->solver->name, wb_label_answer(q->given, 100).text);
    const bool lacks_inverse = own->has_inverses && !q->solver->has_inverse;
    return WB_FAIL(detail, WB_DIFFER, "the checker %s rejects it%s", own->base.definition.checker,
                   !lacks_inverse ? ""
                   : wb_is_candidate(q->solver)
                       ? wb_sprintf("; it defines no %s_inverse", own->base.definition.symbol)
                       : "; it has no WALKBENCH_INVERSE");
}

static wb_agreement compare(const wb_problem *problem, const wb_question *q, wb_error *detail) {
    enum { READ_AT_A_GLANCE = 4 }; /* items */
    const wb_array given = q->given->items, expected = q->expected->items;
    const wb_tolerance each = wb_own(problem)->base.definition.tolerance;
    if (given.type != expected.type)
        return WB_FAIL(detail, WB_DIFFER, "its type is %s, not %s", wb_types[given.type].name,
                       wb_types[expected.type].name);
    if (q->solver->function && q->given->single != q->expected->single &&
        !wb_own(problem)->answers_one_item)
        return WB_FAIL(detail, WB_DIFFER,
                       q->given->single ? "it is a number, not a list"
                                        : "it is a list, not a number");
    if (*wb_own(problem)->base.definition.checker)
        return ask_checker(wb_own(problem), q, detail);
    if (given.count != expected.count)
        return WB_FAIL(detail, WB_DIFFER, "its length is %zu, not %zu", given.count,
                       expected.count);
    const size_t index = wb_first_difference(given, expected, each);
    if (index == given.count)
        return WB_AGREE;
    if (given.count > READ_AT_A_GLANCE)
        wb_error_set(detail, "the item at index %zu is %s, not %s", index,
                     wb_item_label(given, index).text, wb_item_label(expected, index).text);
    if (given.type != WALKBENCH_CHAR)
        wb_tell_resemblance(wb_item_label(given, index).text, wb_item_label(expected, index).text,
                            "walkbench_tolerance sets that", detail);
    const wb_tolerance both = {2 * each.relative, 2 * each.absolute};
    return wb_first_difference(given, expected, both) == given.count ? WB_CLOSE : WB_DIFFER;
}

static wb_status score(const wb_problem *problem, const wb_question *q, size_t index, double *value,
                       wb_error *error) {
    wb_reply reply;
    wb_status status =
        assess(wb_own(problem), (wb_job){WB_JOB_SCORE, .score = index}, q, &reply, error);
    if (status == WB_OK && isnan(reply.score))
        status = WB_FAIL(error, WB_BAD_INPUT, "is NaN, and is left out");
    if (status == WB_OK)
        *value = reply.score;
    else
        wb_error_prefix(error, "the score %s, on the answer of %s, ",
                        wb_own(problem)->base.definition.scores[index].name, q->solver->name);
    return status;
}

void wb_own_offer_assessments(wb_problem *problem) {
    problem->compare = compare;
    problem->score = score;
}
