/* Timing a function inside a worker: alone under Google Benchmark, or in turns with another. */
#pragma once

#include "bench/meters/measurement.h"

/* Whether its code can be linked again at other addresses. */
bool wb_is_movable(const wb_trial *trial);

/* Has it timed with layout number `layout` of its code, which is made if it is new. */
wb_status wb_move_code(wb_testbed *testbed, wb_measurement *m, size_t layout, wb_random *random);

/* From the reply to a job that took one. */
void wb_add_sample(wb_measurement *m, const wb_solver_reply *reply);

/* Takes a sample, and adds it. */
wb_status wb_clock_calls(wb_testbed *testbed, wb_measurement *m, wb_sampling how);

/* Adds one to each, with a new layout of its code, and gives the log of second over first. */
wb_status wb_clock_pair(wb_testbed *testbed, wb_measurement both[2], wb_sampling how,
                        double *log_ratio);
