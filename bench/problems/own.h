/* A user's own problem. Its file is compiled into a library that only workers load; the
 * descriptor's functions ask one of them. own.c loads it, own_instances.c has its generators run,
 * and own_answers.c its checker and its scores. */
#pragma once

#include "bench/problems/problem.h"
#include "bench/worker/worker.h"

wb_status wb_load_own_problem(const char *word, const char *name, wb_building how,
                              const wb_problem **problem, wb_error *error);

/* The rest is shared by those files. */

/* One small instance of a family, made when the problem is loaded. */
typedef struct {
    bool made;
    wb_instance instance;
    wb_error fault;  /* why not */
    unsigned audits; /* how often it has been made again since */
} wb_family_sample;

typedef struct {
    wb_problem problem;
    wb_definition definition;
    wb_worker worker; /* for generators and the checker, so that no solver can disturb them */
    wb_worker guests_worker; /* for the checker and the scores, beside one candidate's inverse */
    const wb_solver *guest;
    bool has_inverses;
    double loaded_at;
    wb_family_sample samples[WB_MAX_FAMILIES];
    const char *shaped_by; /* the family that `shape` is from, or null while it is unknown */
    wb_shape shape;
    /* The one that a script or a pasted solution defines, and the list's end. */
    wb_function functions[2];
    bool typed;            /* the type of that function's answer is known */
    bool answers_one_item; /* in an array, for which that function may return a number */
} wb_own_problem;

/* The descriptor is constant to its users, but keeps a worker and what it has learnt. */
static inline wb_own_problem *wb_own(const wb_problem *problem) {
    return (wb_own_problem *)problem;
}

/* Has one of its workers do a job. If that ends it, the result is WB_BAD_INPUT, or WB_UNABLE for
 * an instance that is too large, with a message that starts as a sentence about the function
 * would go on: "crashed: killed by SIGSEGV". */
wb_status wb_own_call(wb_own_problem *own, wb_worker *worker, const wb_message *job, double seconds,
                      size_t allowed_bytes, size_t memory_limit, wb_message *reply,
                      wb_error *error);

/* Makes the samples, and fails if they show that families differ in their inputs. */
wb_status wb_own_take_samples(wb_own_problem *own, wb_error *error);

/* Both fail if no family could make its sample. The second has the reference solve one. */
wb_status wb_own_require_shape(const wb_own_problem *own, wb_error *error);
wb_status wb_own_require_answer_type(wb_own_problem *own, wb_error *error);

/* The value of a size that a command leaves out. */
int64_t wb_middling_size(int64_t least, int64_t most);

/* These set the descriptor's functions that own_instances.c and own_answers.c have. */
void wb_own_offer_instances(wb_problem *problem);
void wb_own_offer_assessments(wb_problem *problem);
