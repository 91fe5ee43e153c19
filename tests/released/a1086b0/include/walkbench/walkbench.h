/* The walkbench solver library.
 *
 * Each function returns 0, or one of the program's exit codes with a message in the context:
 * 2 for bad arguments, 3 for work that cannot be done within a day or the memory limit. Answers
 * do not depend on the locale. Contexts are independent of each other; one must not be used by two
 * threads at once.
 *
 * The library itself never prints or exits, but two that it uses can. OpenMP ends the process if it
 * cannot start a thread, which with the default of one thread it never tries. GMP ends it if malloc
 * fails during an exact answer, which a memory limit below what the system gives prevents.
 *
 * `algorithm` is a name from `walkbench list`, or NULL for auto. `mod` is from 1 to 2^64-1, or
 * WALKBENCH_EXACT for the whole integer. */
#ifndef WALKBENCH_WALKBENCH_H
#define WALKBENCH_WALKBENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WALKBENCH_EXACT 0
#define WALKBENCH_ALL_NODES UINT32_MAX

typedef struct walkbench_context walkbench_context;

/* One thread, the best instruction set, and half of the RAM. NULL if memory runs out. */
walkbench_context *walkbench_new(void);
void walkbench_free(walkbench_context *context);

/* From 1 to 1024 threads, and the most bytes to use beyond the instance. */
int walkbench_set_limits(walkbench_context *context, unsigned threads, size_t bytes);

/* The walks of exactly k steps from `source` to `target`, either of which may be
 * WALKBENCH_ALL_NODES. Edge i leads from from[i] to to[i]. Needs 1 <= n <= 2e9, edges <= 4e9, and
 * every node below n. */
int walkbench_walks(walkbench_context *context, const char *algorithm, uint32_t n, size_t edges,
                    const uint32_t *from, const uint32_t *to, uint32_t source, uint32_t target,
                    uint64_t k, uint64_t mod);

/* The probability that a knight stays on an n by n board for k moves: to a relative error of
 * 1e-12 + k * 1e-15, or if `exact` is not 0, as a reduced fraction. Needs row, column < n <= 1e9, k
 * <= 1e9. */
int walkbench_knight(walkbench_context *context, const char *algorithm, uint32_t n, uint64_t k,
                     uint32_t row, uint32_t column, int exact);

/* The right/down paths through `repeat` stacked copies of a grid. `cells` holds rows * columns of
 * R, D, B or #, row by row. Needs 1 <= rows, columns <= 1e9, and repeat >= 1. */
int walkbench_maze(walkbench_context *context, const char *algorithm, uint32_t rows,
                   uint32_t columns, const char *cells, uint64_t repeat, uint64_t mod);

/* The last call's answer as `walkbench solve` prints it, or "" if it failed; and its message, or ""
 * if it did not. Both last until the next call. */
const char *walkbench_answer(const walkbench_context *context);
const char *walkbench_error(const walkbench_context *context);

#ifdef __cplusplus
}
#endif

#endif
