/* Which calls of each case are timed. A time is always that of a warm solver on an instance that it
 * has not met, and there are three ways to get it:
 *
 * - One that gains nothing from having seen an instance cycles through the pool.
 * - Any other gets unseen instances for each sample.
 * - Where there are none, each call starts from a state that has not seen the point's own. That
 * cannot undo a file, so a solver that keeps its answers outside its process is refused.
 *
 * The two sides of a comparison are timed in the same way. */
#pragma once

#include "bench/run/point.h"

/* Comes after wb_notice_state and the pool. */
wb_status wb_choose_calls(wb_point *point, wb_testbed *testbed);

/* Has a case timed on first calls, whatever it keeps. With `alone`, or if it has threads, each is
 * in a new process. */
void wb_plan_first_calls(wb_measurement *m, bool alone);
