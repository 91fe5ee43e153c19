/* Matching the cases of two results folders. */
#pragma once

#include "bench/record/changes.h"
#include "bench/record/likeness.h"
#include "bench/record/verdict.h"

typedef struct {
    const char *label, *old_status, *new_status; /* a status may be "absent" */
    bool timed, verified;                        /* both */
    bool lost, wrong;  /* the new has no time where the old has; the new failed */
    bool incomparable; /* one timed first calls, and the other repeated ones */
    bool imported;     /* both, so that nothing could have verified them */
    bool lone;         /* one has a single sample, so only a twofold change gets a verdict */
    bool rerun;        /* both ran the very same code */
    bool drifted;      /* the machine alone could have made the change, or the loss */
    double seconds[2]; /* the medians, old and new, if both are timed */
    double pace;       /* new over old, of a fixed piece of work that was timed beside the case */
    wb_effect effect;
    double ratio_at_most; /* for the gate */
    wb_quantity_changes changes;
} wb_difference;

typedef struct {
    /* All but those that have no time on either side, and did not fail. */
    WB_ARRAY(wb_difference) rows;
    wb_unlikeness unlike;
} wb_differences;

wb_status wb_diff_folders(const char *old, const char *new, wb_differences *found, wb_error *error);

/* As wb_gate. A case that has lost its time fails, and one that is not verified is undecided,
 * unless it is imported. So is one that would fail or pass only by the machine's drift. */
wb_status wb_difference_gate(const wb_difference *difference, double allowed);
