/* Inside a worker: one solver, ready to run on the job's instances.
 *
 * Calls come in batches. The clock runs during a batch; fetching its inputs into the cache, making
 * room for its answers, and comparing them with the verified ones happen between batches. */
#pragma once

#include "bench/worker/adapted.h"
#include "bench/worker/callee.h"
#include "bench/worker/interpreter.h"
#include "bench/worker/program/instances.h"
#include "bench/worker/program/tables.h"

typedef struct wb_runner wb_runner;

struct wb_runner {
    /* Makes room for a batch of at most `most` calls, and at least one. Returns how many. */
    size_t (*prepare)(wb_runner *runner, size_t most);
    void (*solve)(wb_runner *runner, const wb_instance *const *batch, size_t calls);
    /* Of one call of the last batch, until it is asked again. Null if that broke a rule. */
    const wb_answer *(*answer)(wb_runner *runner, size_t call);
    bool (*as_good)(const wb_runner *runner, const wb_instance *instance, const wb_answer *given,
                    const wb_answer *expected);
    void (*close)(wb_runner *runner);

    /* Only of one whose calls get a table or arguments of their own. These come just before the
     * clock, just after it, and once the answers have been read. */
    void (*stage)(wb_runner *runner, const wb_instance *const *batch, size_t calls);
    void (*finish)(wb_runner *runner);
    void (*release)(wb_runner *runner);
    /* Only of one in an interpreter, which makes its own batches and reads its own clock. The first
     * two stand in for wb_runner_batch and wb_runner_measure. */
    size_t (*delegate)(wb_runner *runner, uint64_t most, double *seconds);
    const wb_answer *(*measure)(wb_runner *runner);
    void (*forget)(wb_runner *runner);     /* It loads its file again, which drops all its state. */
    bool (*is_settled)(wb_runner *runner); /* One more call is seen to change no state. */
    bool (*keeps_time)(wb_runner *runner); /* Its clock has kept step with this process's. */
    pid_t process;                         /* in which the calls are made, or 0 for this one */
    size_t own_threads;                    /* of that process, which are not the solver's */
    double warming_seconds;
    double end; /* of the time for its calls, by wb_now */

    const char *problem; /* as a job names it */

    const wb_function *function; /* of a callee */
    wb_tables tables;
    walkbench_author author;
    bool fresh_arguments; /* so that `prepare` alone decides how long a batch is */
    double call_seconds;  /* in the last batch */

    const wb_instance *instances;
    const wb_answer *expected; /* for each, or null while they are still to be verified */
    wb_buffer *collected;     /* gets the answers to timed calls that are verified later; or null */
    size_t count, next;       /* it cycles through them */
    wb_solver_reply *reply;   /* failures go straight here */
    bool counting;            /* the peak of memory is wanted */
    bool marking;             /* of each batch, for Valgrind */
    bool exact;               /* an answer's digits then stay on the heap, and are no leak */
    const size_t *peak_bytes; /* as it counts them itself, or null if it does not */
    const uint64_t *allocations; /* likewise */
};

/* The first runs the job's solver number `side`, or `candidate` if that is not null. */
wb_runner *wb_linked_runner(const char *problem, const wb_job *job, size_t side,
                            walkbench_function candidate);
wb_runner *wb_calling_runner(const wb_job *job, size_t side, walkbench_function solver);
wb_runner *wb_passing_runner(wb_adapted *adapted);
wb_runner *wb_interpreting_runner(const wb_job *job, size_t side, wb_interpreter *interpreter);

/* The `as_good` of a callee. */
bool wb_callee_as_good(const wb_runner *runner, const wb_instance *instance, const wb_answer *given,
                       const wb_answer *expected);

/* Collects `given`, or else marks the solver as wrong unless that is as good as its verified
 * answer. */
void wb_runner_inspect(wb_runner *runner, const wb_instance *instance, const wb_answer *given);

/* The `as_good` of a problem in C. */
bool wb_is_as_good(const wb_runner *runner, const wb_instance *instance, const wb_answer *given,
                   const wb_answer *expected);

/* Loads the job's solver number `side`: a candidate, or if `symbol` is empty one of the problem's,
 * for which `path` may be another link of the problem's library. */
wb_runner *wb_runner_open(const wb_job *job, size_t side, const char *problem, const char *path,
                          const char *symbol, wb_solver_reply *reply);

/* A candidate's function and its companions. If one is missing, the function is null. */
wb_solver_code wb_load_candidate(const char *path, const char *symbols, wb_error *error);

static inline bool wb_reply_is_valid(const wb_solver_reply *reply) {
    return reply->outcome == WB_UNVERIFIED && !reply->unusable;
}

/* Whether it is being timed, as against solving for the sake of an answer. */
static inline bool wb_runner_is_timed(const wb_runner *runner) {
    return runner->expected || runner->collected;
}

/* Solves the next instances, at most `most` and at least one, and adds the time to `*seconds`.
 * Returns how many. */
size_t wb_runner_batch(wb_runner *runner, uint64_t most, double *seconds);

/* Solves the next instance, and records the time. Null if there is no answer. */
const wb_answer *wb_runner_solve(wb_runner *runner);

/* The same, with all that it uses. Its table must have been built. */
const wb_answer *wb_runner_measure(wb_runner *runner);

/* Marks the solver as wrong if its instances have changed. */
void wb_runner_require_intact(wb_runner *runner, const wb_instances *instances);

/* The same after calls that were timed. It also refuses a solver that has changed its clock. */
void wb_runner_audit(wb_runner *runner, const wb_instances *instances);

/* Beside the one that calls it. A copy of the process would lack them, and might hang. */
bool wb_runner_has_threads(const wb_runner *runner);

/* Records how a child of this process ended that was running the solver, given its wait status. */
void wb_record_death(wb_solver_reply *reply, int status, uint64_t oom_kills_before);
