/* What one call does a whole number of times. */
#include "bench/record/quantity.h"

static bool take_much_of_the_time(const wb_facts *facts) {
    static const double SECONDS_EACH = 20e-9, MUCH = 0.1, FEW = 10;
    const double count = wb_amount_of(facts->amounts, &wb_allocations);
    return count > FEW && count * SECONDS_EACH > MUCH * facts->seconds.value;
}

const wb_quantity wb_allocations = {"allocations",
                                    "allocations",
                                    "allocations",
                                    WB_REALS,
                                    .over_files = WB_SUM,
                                    .over_seeds = WB_MEDIAN,
                                    .needs = "a compiled function without a sanitizer",
                                    .is_notable = take_much_of_the_time};

const wb_quantity wb_instructions = {"instructions",
                                     "instructions",
                                     "instructions",
                                     WB_REALS,
                                     .over_files = WB_SUM,
                                     .over_seeds = WB_MEDIAN,
                                     .needs = "compare --instructions",
                                     .is_notable = wb_always};
