/* What a user's solver leaves behind from one call to the next: memory that it never frees, and
 * state that makes later calls cheaper, such as a static memo or a table that its calls change. */
#pragma once

#include "bench/meters/measurement.h"
#include "bench/run/sweep.h"

/* Calls the solver again if its first call, in `worker`, left anything. That sets its leak, and for
 * one that cannot be timed in copies whether it keeps state. With --calls repeated, the time of
 * that later call is the one that the timing is planned by. */
wb_status wb_call_again(const wb_sweep *sweep, wb_testbed *testbed, wb_worker *worker,
                        wb_measurement *m);

/* Finds which of the other suspects keep state, and chooses which cases are timed on first calls:
 * those that keep state, and in a comparison both if either does. */
wb_status wb_notice_state(const wb_sweep *sweep, wb_testbed *testbed, wb_measurement *all);

/* Has a case timed on first calls, whatever it keeps. `threads` says that its rival has some. */
void wb_plan_first_calls(wb_measurement *m, bool threads);
