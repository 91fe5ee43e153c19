#include "bench/worker/program/uneven.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/statistics.h"

/* Between the mean and the median. */
static const double UNEVEN_RATIO = 1.25;

static double median_of(const double *values, size_t count) {
    double *sorted = memcpy(wb_resize(NULL, count, sizeof *values), values, count * sizeof *values);
    const double median = wb_median(sorted, count);
    free(sorted);
    return median;
}

static bool is_skewed(const double *values, size_t count) {
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    return fabs(log(mean / median_of(values, count))) > log(UNEVEN_RATIO);
}

bool wb_is_uneven(wb_runner *runner, const wb_instances *instances, double *seconds, size_t end,
                  double most_seconds) {
    if (end < 3 || !is_skewed(seconds + 1, end - 1))
        return false;
    const double slow = UNEVEN_RATIO * median_of(seconds + 1, end - 1),
                 deadline = wb_now() + most_seconds;
    for (size_t i = 1; i < end && wb_reply_is_valid(runner->reply) && wb_now() < deadline; i++)
        if (seconds[i] > slow) {
            wb_instances_mark(instances, runner->next = i);
            wb_runner_solve(runner);
            seconds[i] = fmin(seconds[i], runner->reply->usage.seconds);
        }
    return is_skewed(seconds + 1, end - 1);
}
