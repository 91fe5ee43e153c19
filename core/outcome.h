/* How one solver fared on one instance. This is the only definition of the statuses: the harness,
 * the results files, the gates and the report all ask the table here. */
#pragma once

#include "core/base.h"

typedef enum {
    WB_VERIFIED,      /* it answered, and an independent solver agrees */
    WB_UNVERIFIED,    /* it answered, and nothing confirms or refutes that */
    WB_MISTAKEN,      /* its answer is wrong, or it changed its input */
    WB_CRASHED,       /* it died, or flooded its output */
    WB_TIMEOUT,       /* it was stopped at the time limit */
    WB_MEMORY,        /* it was stopped at the memory limit */
    WB_TOO_SLOW,      /* not run: expected to pass the time limit */
    WB_TOO_LARGE,     /* not run: expected to pass the memory limit */
    WB_UNSUPPORTED,   /* it cannot be asked this instance */
    WB_PROBLEM_FAULT, /* the problem's generator or checker failed, so nothing is known of it */
    WB_OUTCOMES
} wb_outcome;

typedef struct {
    const char *status, *skipped_for; /* the two columns of results.csv that spell it */
    bool valid;                       /* it has an answer that may be timed */
    bool failed;                      /* the solver is at fault, so the command exits with 1 */
    bool at_limit;                    /* it met a limit of time or memory, or was expected to */
} wb_outcome_traits;

extern const wb_outcome_traits wb_outcomes[WB_OUTCOMES];
