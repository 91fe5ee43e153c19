/* Timings of trials that already stand. Each comes from a fresh process, and counts only if the
 * timed code gave the trial's answer again; otherwise the trial's outcome says what went wrong. */
#pragma once

#include "bench/execute/trial.h"

typedef struct {
    double seconds; /* for one solve */
    uint64_t iterations;
    double pace_seconds; /* of a fixed piece of work, at about the same time */
} wb_sample;

/* What differs from one sample to the next. */
typedef struct {
    double seconds;        /* to fill with calls */
    uint64_t seed;         /* for the layout of memory; in a pair, its lowest bit says who starts */
    size_t first_instance; /* of the pool */
    bool through_shell; /* start whole processes as commands have to be, so that they pay alike */
} wb_sampling;

/* Gives its version, or says that it is missing or too old. */
wb_status wb_require_hyperfine(const char **version, wb_error *error);

/* A seed that differs from one command to the next, so that no layout's luck comes again. */
uint64_t wb_fresh_seed(void);

/* Whether wb_move_code can do anything for it. */
bool wb_is_movable(const wb_trial *trial);

/* Has the trial timed with layout number `layout` of its code, which is made if it is new. */
wb_status wb_move_code(wb_testbed *testbed, wb_trial *trial, size_t layout, wb_random *random);

/* One sample by the trial's timer. */
wb_status wb_time_trial(wb_testbed *testbed, wb_trial *trial, wb_sampling how, wb_sample *sample);

typedef struct {
    double seconds[2], log_ratio;
} wb_paired_sample;

/* Both trials side by side, each with a new layout of its code. */
wb_status wb_time_pair(wb_testbed *testbed, wb_trial trials[2], wb_sampling how,
                       wb_paired_sample *sample);

/* Remarks on a whole process that takes `seconds`, if over half of that is its start-up. */
wb_status wb_notice_start_up(wb_testbed *testbed, wb_trial *trial, double seconds);

/* Marks the trial as wrong unless an answer that it gave later is as good as its verified one. */
void wb_require_same(wb_testbed *testbed, wb_trial *trial, const wb_answer *later);
