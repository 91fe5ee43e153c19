/* Problems, their instances and their algorithms: all that the rest of the program knows of them.
 */
#pragma once

#include "core/answer.h"
#include "core/context.h"
#include "core/params.h"

/* Each name here has a wb_NAME_problem, a wb_NAME_generator and a wb_NAME_format. */
#define WB_PROBLEMS(X) X(walks) X(knight) X(maze)

#define WB_DEFAULT_MOD UINT64_C(1000000007)

typedef struct wb_problem wb_problem;

enum { WB_MAX_SCALARS = 6, WB_MAX_ARRAYS = 2 };

/* Flat, so that it crosses to a worker process whatever its problem. Each problem's header gives a
 * typed view of the scalars and arrays. */
typedef struct {
    const wb_problem *problem;
    uint64_t mod; /* 0 if there is none */
    bool exact;   /* the whole integer or fraction is wanted; kernels never see this */
    uint64_t scalars[WB_MAX_SCALARS];
    struct {
        const void *data;
        size_t bytes;
    } arrays[WB_MAX_ARRAYS];
} wb_instance;

/* A forecast for one core of a current server. Good to a small factor, and may be infinite. */
typedef struct {
    double seconds, bytes;
    const char *unsupported; /* the reason, or null */
} wb_cost;

static inline wb_cost wb_cost_sum(wb_cost a, wb_cost b) {
    return (wb_cost){a.seconds + b.seconds, a.bytes + b.bytes,
                     a.unsupported ? a.unsupported : b.unsupported};
}

typedef enum {
    WB_PLAIN, /* textbook code in plain arithmetic: the preferred witness of an answer */
    WB_TUNED,
    WB_AUTO,   /* stands for whichever algorithm it chooses */
    WB_FOREIGN /* not of the solver library: never a witness, and its memory is not counted */
} wb_algorithm_kind;

/* The bodies of code, or the methods, that an answer rests on. Two algorithms are independent, and
 * so can verify each other, if they have none in common. */
enum {
    WB_USES_DEPTH_FIRST = 1 << 0,
    WB_USES_BREADTH_FIRST = 1 << 1,
    WB_USES_MEMO = 1 << 2,
    WB_USES_PLAIN_LAYERS = 1 << 3,
    WB_USES_PLAIN_PRODUCT = 1 << 4,
    WB_USES_FAST_LAYERS = 1 << 5,
    WB_USES_FAST_PRODUCT = 1 << 6
};

typedef struct {
    const char *name;
    const char *time, *space; /* the stated cost, for people */
    wb_algorithm_kind kind;
    unsigned uses;
    bool enumerates; /* counts one by one: the count fits a word, and the estimate is not cheap */
    wb_cost (*estimate)(wb_context *context, const wb_instance *instance);
    /* Sets the answer's residue or probability. Failures leave their message in the context. */
    wb_status (*solve)(wb_context *context, const wb_instance *instance, wb_answer *answer);
} wb_algorithm;

struct wb_problem {
    const char *name, *summary;
    const wb_parameter *parameters;        /* ends with a null name */
    const wb_algorithm *const *algorithms; /* ends with null */
    wb_answer_kind answer;                 /* WB_RESIDUE or WB_PROBABILITY */

    /* Counts only: an upper bound on log2 of the exact count. */
    double (*count_bits)(wb_context *context, const wb_instance *instance);

    /* Probabilities only: the relative error allowed, and the same question as a count of another
     * problem over 2^halvings. That instance's arrays belong to the context. */
    double (*tolerance)(const wb_instance *instance);
    wb_status (*as_count)(wb_context *context, const wb_instance *instance, wb_instance *count,
                          uint64_t *halvings);

    /* The function solve_NAME that a user's candidate defines. */
    struct {
        const char *signature;
        const char *sizes; /* of its parameters: j for 32 bits, m for 64, P for a pointer */
        const char *scope; /* the words that keep a check to what a candidate gets by default */
        const char *(*beyond)(const wb_instance *instance); /* what it cannot be told, or null */
        void (*call)(void (*function)(void), const wb_instance *instance, wb_answer *answer);
    } candidate;
};

#define WB_DECLARE_PROBLEM(name) extern const wb_problem wb_##name##_problem;
WB_PROBLEMS(WB_DECLARE_PROBLEM)

enum { WB_MAX_ALGORITHMS = 32 };

extern const wb_problem *const wb_problems[]; /* ends with null */
extern const wb_algorithm wb_auto;

wb_status wb_problem_find(const char *name, const wb_problem **problem, wb_error *error);

/* The place of `problem` in WB_PROBLEMS. */
size_t wb_problem_index(const wb_problem *problem);

/* Looks `name` up in a list that ends with null. */
wb_status wb_algorithm_find(const wb_algorithm *const *list, const char *name,
                            const wb_algorithm **algorithm, wb_error *error);

/* Decides between a residue and an exact answer. A count with no modulus of its own takes
 * `fallback_mod`, or is exact if that is 0. */
void wb_instance_settle(wb_instance *instance, bool exact, uint64_t fallback_mod);

size_t wb_instance_bytes(const wb_instance *instance);

/* Frees arrays that came from malloc, as those of readers and generators do. */
void wb_instance_free(wb_instance *instance);

/* How far apart, relatively, two right answers to `instance` can be. */
double wb_instance_tolerance(const wb_instance *instance);
