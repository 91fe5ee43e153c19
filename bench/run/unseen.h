/* Timing on instances that no process has seen, so that a memo gains nothing wherever it is kept.
 *
 * Each sample has instances of its own. The first half of them warm the solver up, each of the rest
 * is timed once, and all answers are verified afterwards. That costs far more than cycling through
 * a pool, so it is for solvers that gain from having seen an instance. */
#pragma once

#include "bench/run/point.h"

/* Each unseen instance would need a table of its own. */
static inline bool wb_can_take_unseen(const wb_measurement *m) {
    return m->trial->config.timer == WB_GBENCH && m->trial->usage.setup.seconds == 0;
}

/* Whether the point's family has so many instances that one with a fresh seed is new. */
bool wb_has_unseen(const wb_point *point, wb_testbed *testbed);

/* Sets how many instances each of its samples gets, by trying. */
wb_status wb_plan_unseen(const wb_point *point, wb_testbed *testbed, wb_measurement *m);

/* Adds a sample. */
wb_status wb_clock_unseen(const wb_point *point, wb_testbed *testbed, wb_measurement *m,
                          wb_sampling how);
