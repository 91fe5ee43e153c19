/* When one time is clearly less than another, and where two curves cross. */
#pragma once

#include "plots/analysis/panel.h"

/* Whether `a` has a time, and is clearly faster than `b` on the same instance. A timeout counts as
 * slower, and two rows of the same code never differ. Either may be null. */
bool wb_beats(const wb_row *a, const wb_row *b);

typedef struct {
    size_t faster_below, faster_above; /* series */
    wb_interval at;
    double last_below, first_above; /* the nearest points at which one is clearly faster */
    bool gradual;                   /* between those are points at which they are level */
    double seconds;                 /* of both, there */
} wb_crossover;

/* Its interval spans so much that one number would mislead. */
static inline bool wb_is_vague(const wb_crossover *crossover) {
    enum { RATIO = 4 };
    const wb_interval at = crossover->at;
    return at.high < 0 ? at.low < RATIO * at.high : at.low >= 0 && at.high > RATIO * at.low;
}

/* The first value from which the other is faster, rounded as it is to be told. It is a whole number
 * if the parameter is. `*exact` says that the timings allow no other. */
double wb_crossover_value(const wb_panel *panel, const wb_crossover *crossover, bool *exact);

typedef WB_ARRAY(wb_crossover) wb_crossovers;

/* Appends every place where one of the two is clearly faster below, and the other above. */
void wb_find_crossovers(const wb_panel *panel, size_t a, size_t b, wb_crossovers *found);
