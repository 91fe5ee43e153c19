/* Where speed is not all: Pareto fronts, and from how many calls on a set-up pays. */
#pragma once

#include "plots/analysis/ranking.h"
#include "plots/analysis/values.h"

/* The contenders that have a value of both quantities there, which can be drawn. */
wb_series_list wb_series_with(const wb_panel *panel, size_t point, const wb_quantity *a,
                              const wb_quantity *b);

/* The last that two thirds of the algorithms finish: large enough for differences to show, and not
 * so small as to suit the slowest. */
size_t wb_tradeoff_point(const wb_panel *panel, const wb_quantity *a, const wb_quantity *b);

/* Of those series, the fastest that is clearly faster than `series` and has a better score, or with
 * `or_equal` one as good. Null if there is none. */
const wb_row *wb_dominating(const wb_panel *panel, size_t point, const wb_series_list *among,
                            size_t series, const wb_quantity *score, bool or_equal);

/* 0 if it has no set-up. */
double wb_setup_seconds(const wb_row *row);

/* The contender that set-ups are held against: the fastest of those without one, or else the one
 * whose set-up is the quickest. Null if no contender has a set-up. */
const wb_row *wb_quickest_to_start(const wb_panel *panel, size_t point);

/* The calls from which `row` has taken less time than `rival`, set-ups included. It is infinite if
 * its calls are clearly slower, and NaN if they are level. */
double wb_break_even(const wb_row *row, const wb_row *rival);
