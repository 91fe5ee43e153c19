/* The time of one call, and of the set-up before all calls. */
#include "bench/record/quantity.h"

static wb_interval seconds(const wb_facts *facts) {
    return facts->seconds;
}

/* It has three columns, which columns.c lists. */
const wb_quantity wb_time = {"time",
                             "time",
                             NULL,
                             WB_SECONDS,
                             .has_interval = true,
                             .needs = "a case that was timed",
                             .derive = seconds};

const wb_quantity wb_setup_time = {"setup",
                                   "set-up time",
                                   "setup_s",
                                   WB_SECONDS,
                                   .sampled = true,
                                   .over_files = WB_SUM,
                                   .over_seeds = WB_MEDIAN,
                                   .needs = "a solver with WALKBENCH_SETUP",
                                   .is_notable = wb_always};
