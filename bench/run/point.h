/* One point of a sweep: its instance, a trial of every case on it, and their measurements. */
#pragma once

#include "bench/meters/measurement.h"
#include "bench/run/sweep.h"

enum { WB_PRIMERS = 5 };

typedef struct {
    wb_sweep *sweep;
    const char *label;
    wb_params given, params; /* the latter with the defaults and choices that went into it */
    wb_instance instance;
    struct {
        bool tried, made;
        wb_instance instance;
    } primers[WB_PRIMERS]; /* once a solver has needed them */
    wb_instance spares[2]; /* siblings that only solvers with no memo have seen */
    size_t spare_count;
    bool attempted; /* Some case was run, or the problem's file failed. */
    wb_error
        score_fault;  /* of the first score that failed, which costs no row its time; or empty */
    wb_trial *trials; /* one for each case */
    wb_measurement *measurements; /* one for each trial */
} wb_point;

/* Says on standard error what went wrong with a case, and which command repeats it. */
void wb_report_failure(const wb_point *point, size_t which);

void wb_point_free(wb_point *point);
