/* Running an algorithm: choosing for `auto`, exact answers, and refusing hopeless work. */
#pragma once

#include "kernels/problem.h"

typedef struct {
    const wb_algorithm *algorithm; /* the one asked for, or the choice of `auto` */
    wb_cost cost;
} wb_plan;

wb_plan wb_estimate(wb_context *context, const wb_algorithm *algorithm,
                    const wb_instance *instance);

/* WB_UNABLE if the plan is unsupported, or would take over a day or more memory than the limit.
 * The message names what would work. */
wb_status wb_admit(wb_context *context, const wb_plan *plan, const wb_instance *instance);

/* Solves, with no questions asked, and frees what the algorithm allocated. This call is what the
 * harness times. */
wb_status wb_solve(wb_context *context, const wb_algorithm *algorithm, const wb_instance *instance,
                   wb_answer *answer);
