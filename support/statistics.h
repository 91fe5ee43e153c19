/* Estimates with intervals that hold for skewed, outlier-ridden timings. */
#pragma once

#include "core/base.h"

typedef struct {
    double value, low, high;
} wb_interval;

/* Sorts `values`; count >= 1. */
double wb_median(double *values, size_t count);

/* The median, between the two order statistics that the sign test allows at the given risk of
 * missing it. It assumes independent samples and nothing else. The ends are infinite if there are
 * too few. Sorts `values`. */
wb_interval wb_median_interval(double *values, size_t count, double risk);

/* The fewest samples for which that interval is finite. */
size_t wb_samples_needed(double risk);

/* A wider interval, which may be looked at after every sample: `risk` is the chance that any of
 * them ever misses the median. Sorts `values`. */
wb_interval wb_median_sequence(double *values, size_t count, double risk);

/* The 20% trimmed mean, by Tukey and McLaughlin's test. Sorts `values`. */
wb_interval wb_trimmed_mean(double *values, size_t count, double risk);

/* The difference of the 20% trimmed means, b minus a, by Yuen's test. Sorts both. */
wb_interval wb_trimmed_difference(double *a, size_t a_count, double *b, size_t b_count,
                                  double risk);

/* Medians closer than this ratio may differ only by the luck of one build's layout. */
#define WB_CLEAR_RATIO 1.1

/* Of times: the intervals do not overlap, and the medians differ by more than that ratio. */
static inline bool wb_clearly_faster(wb_interval a, wb_interval b) {
    return a.high < b.low && a.value * WB_CLEAR_RATIO < b.value;
}
