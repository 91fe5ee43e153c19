/* How many times as slow as usual the machine was. Only a row that stayed disturbed has it. */
#include "bench/record/quantity.h"

const wb_quantity wb_disturbance = {"disturbance",
                                    "slowdown of the machine",
                                    "disturbance",
                                    WB_FACTORS,
                                    .over_files = WB_MOST,
                                    .over_seeds = WB_MOST,
                                    .needs = "a row that was timed on a busy machine"};
