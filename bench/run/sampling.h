/* Taking the samples of a point whose cases have been solved and verified. */
#pragma once

#include "bench/run/point.h"
#include "support/progress.h"

/* Adds one sample, by its case's timer and plan. */
wb_status wb_take_sample(const wb_point *point, wb_testbed *testbed, wb_measurement *m,
                         wb_sampling how);

/* Samples the valid trials afresh, and advances `progress` by `work` in all. Disturbed samples are
 * taken again, and a case that stays disturbed is marked. */
wb_status wb_point_time(wb_testbed *testbed, wb_point *point, wb_progress *progress, double work);
