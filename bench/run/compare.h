/* The paired comparison of a sweep's two cases, old and new, at one point. */
#pragma once

#include "bench/record/verdict.h"
#include "bench/run/sweep.h"

typedef struct {
    wb_outcome outcome;
    const char *note, *meter, *verified_by;
    double seconds;
    uint64_t instructions; /* in place of the seconds, if the sweep is counted */
    size_t peak_bytes, leaked_bytes, instances;
    bool keeps_state;
} wb_compared;

typedef struct {
    wb_params given;
    bool timed; /* else a side has no time, and its outcome and note say why */
    wb_effect effect;
    size_t processes;
    bool first_calls;
    wb_compared sides[2];
} wb_comparison;

/* Verifies both on the instance, then times them for about `seconds`, or as long as the fewest
 * processes that can give a verdict take. If the sweep is counted, it counts their instructions
 * instead. A wrong answer is reported on standard error. */
wb_status wb_compare_point(wb_sweep *sweep, size_t index, wb_testbed *testbed, double seconds,
                           wb_comparison *result);

/* As wb_gate. New code that runs into a limit where the old did not fails; a point that was not
 * timed for any other reason, or not verified, is undecided. */
wb_status wb_comparison_gate(const wb_comparison *comparison, double allowed);

/* Narrows the scope of the short check before a comparison to what will be timed: no larger, since
 * code with fixed arrays need do no more, and with the family and the settings that were given. */
wb_status wb_scope_of_comparison(wb_sweep *sweep, wb_scope *scope, wb_error *error);
