/* How two rows of one case differ in what is not the time of a call. */
#pragma once

#include "bench/record/result.h"

typedef enum { WB_SAME, WB_WITHIN_NOISE, WB_BETTER, WB_WORSE } wb_direction;
extern const char *const wb_direction_names[4];

typedef struct {
    const wb_quantity *quantity;
    double old, new; /* NaN where a row has none */
    wb_direction direction;
} wb_quantity_change;
typedef WB_ARRAY(wb_quantity_change) wb_quantity_changes;

/* One for each measured quantity that is notable in either row. Those that are sampled are held to
 * the test of separate runs, with its `points` and `drift`. */
wb_quantity_changes wb_changes_between(const wb_result *old, const wb_result *new, size_t points,
                                       double drift);

/* The calls after which one that is quicker by `saved` seconds a call has made up for a set-up that
 * takes `extra` seconds longer. It is at least 1. */
double wb_calls_to_pay(double extra, double saved);

/* "error: 0.002 before, 0.031 now (worse)". */
const char *wb_change_sentence(const wb_quantity_change *change);
