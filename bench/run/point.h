/* One point of a sweep: its instance, a trial of every case on it, and their measurements. */
#pragma once

#include "bench/meters/measurement.h"
#include "bench/run/sweep.h"
#include "support/progress.h"

typedef struct {
    const wb_sweep *sweep;
    const char *label;
    wb_params given, params; /* the latter with the defaults and choices that went into it */
    wb_instance instance;
    bool attempted; /* Some case was run, or the problem's file failed. */
    wb_error
        score_fault;  /* of the first score that failed, which costs no row its time; or empty */
    wb_trial *trials; /* one for each case */
    wb_measurement *measurements; /* one for each trial */
} wb_point;

/* Whether the history alone rules out every case. */
bool wb_point_is_hopeless(wb_sweep *sweep, size_t index, const wb_testbed *testbed);

/* Makes the instance, skips the cases that are hopeless on it, and solves, verifies and scores the
 * others. If the problem's file fails, the testbed says how. The point always needs freeing. */
wb_status wb_point_solve(wb_sweep *sweep, size_t index, wb_testbed *testbed, wb_point *point);

/* Adds one sample, by its case's timer. */
wb_status wb_take_sample(wb_testbed *testbed, wb_measurement *m, wb_sampling how);

/* Samples the valid trials afresh, and advances `progress` by `work` in all. */
wb_status wb_point_time(wb_testbed *testbed, wb_point *point, wb_progress *progress, double work);

/* Says on standard error what went wrong with a case, and which command repeats it. */
void wb_report_failure(const wb_point *point, size_t which);

void wb_point_free(wb_point *point);
