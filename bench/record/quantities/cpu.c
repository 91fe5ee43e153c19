/* The processor time of one call, in all its threads. */
#include "bench/record/quantity.h"

/* With one thread it only repeats the time. */
static bool uses_several_cores(const wb_facts *facts) {
    static const double BEYOND_NOISE = 1.25;
    return wb_amount_of(facts->amounts, &wb_cpu_time) > BEYOND_NOISE * facts->seconds.value;
}

const wb_quantity wb_cpu_time = {"cpu",
                                 "processor time",
                                 "cpu_s",
                                 WB_SECONDS,
                                 .sampled = true,
                                 .over_files = WB_SUM,
                                 .over_seeds = WB_MEDIAN,
                                 .needs = "a row with cpu_s",
                                 .is_notable = uses_several_cores};
