/* Functions that take an instance as their language's own values: a judge's, in any language, and
 * ours in Python or JavaScript. Each built-in problem lists its own in functions/. That of a user's
 * problem takes its inputs as they are. */
#pragma once

#include "bench/worker/adapter.h"
#include "core/error.h"
#include "core/outcome.h"
#include "kernels/problem.h"

typedef enum { WB_NUMBER, WB_LIST, WB_MATRIX } wb_rank;

/* The instance of a problem in Python is its arguments: pickled, and if a solver in another
 * language needs that, as JSON. */
enum { WB_PICKLE_ARRAY, WB_JSON_ARRAY, WB_VALUE_ARRAYS };

/* How a function gets its arguments. With any but the first, its answer is a labelled one. */
typedef enum { WB_AS_ARRAYS, WB_AS_PICKLE, WB_AS_JSON } wb_passing;

/* The arguments of one call. It starts as {0}, and must not move. */
typedef struct {
    size_t count;
    wb_argument items[WB_MAX_ARRAYS];
    uint64_t numbers[WB_MAX_ARRAYS];
    int32_t *matrix; /* from malloc */
} wb_actuals;

typedef struct {
    const char *symbol;
    const char *judge; /* whose function it is, or null */
    size_t count;
    struct {
        const char *name;
        walkbench_type type; /* a list of WALKBENCH_CHAR is a string */
        wb_rank rank;
    } parameters[WB_MAX_ARRAYS];

    /* Of a built-in problem: */
    void (*pass)(const wb_instance *instance, wb_actuals *actuals);
    const char *(*cannot_take)(const wb_instance *instance); /* may be null; gives why, or null */
    const wb_kernels *kernels;

    /* Of a user's: */
    walkbench_type answer_type;
    bool answers_array; /* so that returning nothing means the first argument, changed in place */
    wb_passing passing;
} wb_function;

/* Each list ends with a null symbol. */
#define WB_DECLARE_FUNCTIONS(name) extern const wb_function wb_##name##_functions[];
WB_PROBLEMS(WB_DECLARE_FUNCTIONS)

/* For `pass`. The matrix is for the caller to fill, and a call has at most one. */
void wb_pass_number(wb_actuals *actuals, uint64_t number);
void wb_pass_list(wb_actuals *actuals, wb_array items);
int32_t *wb_pass_matrix(wb_actuals *actuals, size_t rows, size_t columns);

/* The caller frees `actuals->matrix`. */
void wb_function_actuals(const wb_function *function, const wb_instance *instance,
                         wb_actuals *actuals);

/* Reads what it returned, which may start with WB_SILENT and WB_IN_PLACE, and has a NUL after it. A
 * judge's function knows no modulus, so its count is reduced here. Returns WB_UNVERIFIED, or else
 * why that is no answer. */
wb_outcome wb_read_printed(const wb_function *function, const wb_instance *instance,
                           const char *printed, size_t length, wb_answer *answer, wb_error *note);

/* "numWays(n, relation, k)". */
const char *wb_function_label(const wb_function *function);

/* As one word without a colon, and back. Only what a call needs survives that. */
const char *wb_function_address(const wb_function *function);
wb_function wb_function_at(const char *address);
