/* The chart of a paired comparison. */
#pragma once

#include "bench/record/verdict.h"

typedef struct {
    const char *label;
    const wb_effect *effect; /* null if it was not measured */
} wb_ratio_point;

/* `*path` is FOLDER/compare.svg, unless that is taken. */
wb_status wb_draw_ratios(const char *folder, const char *title, const wb_criterion *criterion,
                         const wb_ratio_point *points, size_t count, const char **path,
                         wb_error *error);
