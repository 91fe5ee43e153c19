/* The one figure that a user asks for. */
#pragma once

#include "plots/analysis/panel.h"
#include "plots/charts/figure.h"

typedef struct {
    wb_strings shown; /* the words of quantities, winners or commits; none for the most telling */
    const char *against, *baseline, *title; /* each may be null */
    wb_strings x_names, y_names; /* one for each that is shown, or one for all, or none */
} wb_wish;

/* Whether a slide has room for a bar for each row of the panel. */
bool wb_suits_one_figure(const wb_panel *panel);

/* Gives the figure its frames and words. `*left_out` gets a remark if the sweep has more than fits
 * one figure, and otherwise null. */
wb_status wb_choose_figure(const wb_sweep_data *sweep, wb_wish wish, wb_figure *figure,
                           const char **left_out, wb_error *error);
