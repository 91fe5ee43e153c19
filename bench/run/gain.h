/* Deciding from a few noisy tries whether a first call is steadily slower than a later one. */
#pragma once

#include "core/base.h"

/* No noise gives this gain twice, nor does a cold start once. */
#define WB_SURE_GAIN 4.0

/* Starts with only the first two set. */
typedef struct {
    double least_gain; /* which noise gives at most one time in five */
    double near_gain;  /* from which a miss counts as half of one; or 0 */
    unsigned gains;
    double misses;
    double smallest; /* of the gains */
} wb_tally;

/* Takes the first call's time over the later one's. False once the tries have decided. */
bool wb_tally_add(wb_tally *tally, double gain);

/* The smallest gain, if there have been enough of them; otherwise 1. */
double wb_tally_gain(const wb_tally *tally);
