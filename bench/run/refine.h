/* Where one more value of a swept number would tell most. */
#pragma once

#include "bench/run/sweep.h"
#include "support/statistics.h"

enum { WB_MOST_ADDED_VALUES = 12 }; /* each is a run of every case, on every line of a grid */

/* The place in the problem's table of the swept number with the most values, as charts have it
 * along their x axis. False if there is none. */
bool wb_refined_parameter(const wb_sweep *sweep, size_t *parameter);

typedef struct {
    wb_outcome outcome;
    wb_interval seconds; /* if it is valid */
} wb_finish;

/* A gap between two neighbouring values, and how much is to be gained by a value inside it. */
typedef struct {
    wb_value middle;
    double worth; /* 0 if there is no such value, or no gain */
} wb_gap;

/* Raises `best` to the best gap of one line of the sweep. `values` ascend, and `finishes` has all
 * cases for each of them in turn. */
void wb_find_gap(const wb_sweep *sweep, const wb_parameter *parameter, const wb_values *values,
                 const wb_finish *finishes, wb_gap *best);
