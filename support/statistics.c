#include "support/statistics.h"

#include <math.h>
#include <stdlib.h>

#include "support/distributions.h"

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double wb_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

wb_interval wb_median_interval(double *values, size_t count, double risk) {
    wb_interval interval = {wb_median(values, count), -INFINITY, INFINITY};
    /* The median is below values[i] if at most i samples fall below it: a binomial tail. */
    const double n = (double)count;
    double tail = 0;
    for (size_t i = 0; 2 * i < count; i++) {
        tail += exp(lgamma(n + 1) - lgamma((double)i + 1) - lgamma(n - (double)i + 1) - n * M_LN2);
        if (2 * tail > risk * (1 + 1e-9))
            break;
        interval.low = values[i];
        interval.high = values[count - 1 - i];
    }
    return interval;
}

/* Bets on the share of the values that lie below a bound, with Jeffreys' prior on that share. If
 * the bound is the median, the bet is fair, and by Ville's inequality its winnings ever reach 1 /
 * risk with at most that probability. */
wb_interval wb_median_sequence(double *values, size_t count, double risk) {
    wb_interval interval = {wb_median(values, count), -INFINITY, INFINITY};
    const double n = (double)count;
    for (size_t i = 0; 2 * i < count; i++) {
        const double below = (double)i, log_winnings = n * M_LN2 + lgamma(below + 0.5) +
                                                       lgamma(n - below + 0.5) - lgamma(n + 1) -
                                                       log(M_PI);
        if (log_winnings < -log(risk))
            break;
        interval.low = values[i];
        interval.high = values[count - 1 - i];
    }
    return interval;
}

size_t wb_samples_needed(double risk) {
    return (size_t)ceil(1 - log2(risk));
}

typedef struct {
    double mean, variance, kept; /* the variance is that of the mean */
} trimmed;

static trimmed trim(double *values, size_t count) {
    wb_median(values, count);
    const size_t cut = count / 5;
    const double least = values[cut], most = values[count - 1 - cut];
    trimmed t = {.kept = (double)(count - 2 * cut)};
    double clamped_mean = 0;
    for (size_t i = 0; i < count; i++) {
        t.mean += i >= cut && i < count - cut ? values[i] / t.kept : 0;
        clamped_mean += fmin(fmax(values[i], least), most) / (double)count;
    }
    for (size_t i = 0; i < count; i++)
        t.variance +=
            pow(fmin(fmax(values[i], least), most) - clamped_mean, 2) / (t.kept * (t.kept - 1));
    return t;
}

wb_interval wb_trimmed_mean(double *values, size_t count, double risk) {
    const trimmed t = trim(values, count);
    const double margin =
        count < 2 ? INFINITY : sqrt(t.variance) * wb_student_quantile(risk, t.kept - 1);
    return (wb_interval){t.mean, t.mean - margin, t.mean + margin};
}

wb_interval wb_trimmed_difference(double *a, size_t a_count, double *b, size_t b_count,
                                  double risk) {
    const trimmed x = trim(a, a_count), y = trim(b, b_count);
    const double difference = y.mean - x.mean, variance = x.variance + y.variance;
    double margin = a_count < 2 || b_count < 2 ? INFINITY : 0;
    if (margin == 0 && variance > 0)
        margin = sqrt(variance) *
                 wb_student_quantile(risk, variance * variance /
                                               (x.variance * x.variance / (x.kept - 1) +
                                                y.variance * y.variance / (y.kept - 1)));
    return (wb_interval){difference, difference - margin, difference + margin};
}
