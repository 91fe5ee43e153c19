/* One point of a sweep: its instance, a trial of every case on it, and their timings. */
#pragma once

#include "bench/meters/timing.h"
#include "bench/run/sweep.h"
#include "support/progress.h"

typedef struct {
    const wb_sweep *sweep;
    wb_params given, params; /* the latter with the defaults and choices that went into it */
    wb_instance instance;
    bool attempted; /* some case was run, or the problem's file failed */
    wb_trial *trials;
    wb_sample *samples; /* sweep->samples for each trial */
} wb_point;

/* Whether the history alone rules out every case. */
bool wb_point_is_hopeless(wb_sweep *sweep, size_t index, const wb_testbed *testbed);

/* Makes the instance, skips the cases that are hopeless on it, and solves and verifies the others.
 * If the problem's file fails, the testbed says how. The point always needs freeing. */
wb_status wb_point_solve(wb_sweep *sweep, size_t index, wb_testbed *testbed, wb_point *point);

/* Samples the trials that stand, and advances `progress` by `work` in all. */
wb_status wb_point_time(wb_testbed *testbed, wb_point *point, wb_progress *progress, double work);

void wb_point_free(wb_point *point);
