/* The one figure that a user asks for. */
#pragma once

#include "plots/analysis/dataset.h"
#include "plots/charts/figure.h"

typedef struct {
    wb_strings
        shown; /* time, memory, speedup, per-item, winners or commits; none for the most telling */
    const char *baseline; /* these two may be null */
    const char *title;
} wb_wish;

/* Gives the figure its frames and words. `*left_out` gets a remark if the sweep has more than fits
 * one figure, and otherwise null. */
wb_status wb_choose_figure(const wb_sweep_data *sweep, wb_wish wish, wb_figure *figure,
                           const char **left_out, wb_error *error);
