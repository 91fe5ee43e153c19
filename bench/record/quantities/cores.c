/* How many cores a call keeps busy, on average. */
#include "bench/record/quantity.h"

static wb_interval busy_cores(const wb_facts *facts) {
    return wb_exactly(wb_amount_of(facts->amounts, &wb_cpu_time) / facts->seconds.value);
}

const wb_quantity wb_busy_cores = {"cores",
                                   "busy cores",
                                   "busy_cores",
                                   WB_REALS,
                                   .needs = "a row with cpu_s",
                                   .derive = busy_cores};
