/* The chart of a paired comparison. */
#pragma once

#include "core/error.h"
#include "support/statistics.h"

typedef struct {
    const char *label;
    wb_interval ratio;   /* NaN if it was not timed */
    const char *verdict; /* "faster", "unclear" or "slower"; of counts "fewer", "equal" or "more" */
} wb_ratio_point;

/* Draws times or counts of instructions. `*path` is FOLDER/compare.svg, unless that is taken. */
wb_status wb_draw_ratios(const char *folder, const char *title, bool counted,
                         const wb_ratio_point *points, size_t count, const char **path,
                         wb_error *error);
