#include "bench/run/gain.h"

#include <math.h>

/* Noise gives so many gains before so many misses less than once in 1000 times. */
enum { ENOUGH_GAINS = 7, ENOUGH_SURE_GAINS = 2, ENOUGH_MISSES = 2 };

static bool has_gained(const wb_tally *tally) {
    return tally->gains >= (tally->smallest > WB_SURE_GAIN ? ENOUGH_SURE_GAINS : ENOUGH_GAINS);
}

bool wb_tally_add(wb_tally *tally, double gain) {
    if (gain >= tally->least_gain)
        tally->smallest = tally->gains++ ? fmin(tally->smallest, gain) : gain;
    else
        tally->misses += gain < tally->near_gain || tally->near_gain == 0 ? 1 : 0.5;
    return !has_gained(tally) && tally->misses < ENOUGH_MISSES;
}

double wb_tally_gain(const wb_tally *tally) {
    return has_gained(tally) ? tally->smallest : 1;
}
