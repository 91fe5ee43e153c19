/* All that comes before the timing of a point. */
#pragma once

#include "bench/run/point.h"

/* Whether the history alone rules out every case. */
bool wb_point_is_hopeless(wb_sweep *sweep, size_t index, const wb_testbed *testbed);

/* Makes the instance, skips the cases that are hopeless on it, and solves, verifies and scores the
 * others. If the problem's file fails, the testbed says how. The point always needs freeing. */
wb_status wb_point_solve(wb_sweep *sweep, size_t index, wb_testbed *testbed, wb_point *point);
