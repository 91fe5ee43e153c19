/* The environment in which users' code runs.
 *
 * Its main thread gets a deep stack, as on a judge, through the limit on stacks. glibc would give
 * each further thread as much, which is slow and can exhaust the address space. So
 * walkbench-stacks.so is preloaded, also into programs and interpreters, and gives threads the size
 * that they would have had. */
#pragma once

#include <stdbool.h>

#define WB_THREAD_STACK_VARIABLE "WALKBENCH_THREAD_STACK"

typedef struct {
    const char *allocator; /* a library to preload in place of the user's own, or null */
    const char *stacks;    /* walkbench-stacks.so, or null */
    bool judged;           /* ONLINE_JUDGE is set */
    bool bound;            /* no first call of a library's function pays for finding it */
    bool interpreter;      /* it is for one that the harness starts itself */
} wb_surroundings;

/* Both give words for wb_launch. The second is for an interpreter that a worker starts. */
const char *const *wb_worker_environment(wb_surroundings wanted);
const char *const *wb_interpreter_environment(void);
