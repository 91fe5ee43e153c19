/* What a user's solver leaves in its process from one call to the next: memory that it never frees,
 * a one-off set-up, and state that makes later calls cheaper, such as a static memo. */
#pragma once

#include "bench/run/point.h"

/* Calls the solver again in `worker`, if its first call there left anything or may have been cold.
 * That sets its leak, and the time that its timing is planned by. */
wb_status wb_call_again(const wb_sweep *sweep, wb_testbed *testbed, wb_worker *worker,
                        wb_measurement *m);

/* Finds whether it keeps state. If it needs a primer, to have a one-off set-up off the
 * clock, its plan gets that. */
wb_status wb_notice_state(wb_point *point, wb_testbed *testbed, wb_measurement *m);
