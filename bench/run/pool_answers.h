/* Further instances with a point's parameters, and the solving and verifying of them. */
#pragma once

#include "bench/meters/measurement.h"
#include "bench/run/sweep.h"

/* For each of generating, a witness's pass and judging, unless all instances are needed. */
#define WB_POOL_STEP_SECONDS 0.6

/* A case, or a solver that runs only to verify the answers of the cases. */
typedef struct {
    wb_measurement *measurement;
    wb_trial *trial;
    size_t solved;    /* instances, with the first */
    size_t confirmed; /* of those, the ones that are as well verified as the first */

    wb_packed unread;
} wb_pool_solver;

/* The first four fields are set by whoever makes it. */
typedef struct {
    wb_sweep *sweep;
    const wb_params *given; /* from whose seed the others follow */
    wb_testbed *testbed;    /* which holds the first instance */
    double step_seconds;    /* infinite if all instances are needed */

    wb_instance *instances; /* the first is borrowed */
    size_t count;
    bool all_equal; /* The family has only one such instance. */
    bool answers_vary;
    wb_pool_solver *members; /* the cases, and then the witnesses */
    size_t cases, total;
    struct wb_extra_witness *extras;
} wb_pool;

/* Makes instances until there are `wanted` in all, or time or memory is up. It needs freeing. */
void wb_pool_generate(wb_pool *p, size_t wanted);

wb_pool_solver *wb_pool_add_case(wb_pool *p, wb_measurement *m);

/* Has it answer the instances, which must be on the testbed, for about `seconds`. */
wb_status wb_pool_solve(wb_pool *p, wb_pool_solver *m, double seconds);

/* Sets how many of each case's answers are confirmed. One that is wrong fails its trial. */
wb_status wb_pool_verify(wb_pool *p);

void wb_pool_free(wb_pool *p);
