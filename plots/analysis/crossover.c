/* A crossover lies between two points at which opposite series are clearly faster, so noise alone
 * makes none. It is placed by interpolating the medians on log scales, where power laws are
 * straight. Its interval covers every place where the edges of the timings' intervals meet, on log
 * scales or linear ones, since the shape of a curve between two points is not known. */
#include "plots/analysis/crossover.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_clearly_faster(const wb_row *a, const wb_row *b) {
    return a && b && wb_row_timed(a) &&
           (wb_row_timed(b) ? wb_clearly_faster(a->seconds, b->seconds) : wb_row_too_slow(b));
}

/* Seeds may differ more than the algorithms do, so each is compared with itself. It must be ahead
 * on all of them: clearly, unless they are so many that chance would do that under one time
 * in 20. */
static bool beats_on_every_seed(const wb_row *a, const wb_row *b) {
    enum { TELLING_SEEDS = 6 };
    size_t both = 0, ahead = 0, clear = 0;
    for (size_t i = 0; i < a->seed_count; i++) {
        const wb_row *x = a->seeds[i], *y = b->seeds[i];
        both += x && y;
        clear += is_clearly_faster(x, y);
        ahead +=
            x && y && (wb_row_timed(y) ? x->seconds.value < y->seconds.value : wb_row_too_slow(y));
    }
    const bool far =
        wb_row_timed(b) ? a->seconds.value * WB_CLEAR_RATIO < b->seconds.value : wb_row_too_slow(b);
    return far && both > 0 && (both < TELLING_SEEDS ? clear : ahead) == both;
}

bool wb_beats(const wb_row *a, const wb_row *b) {
    if (!a || !b || !wb_row_timed(a))
        return false;
    return (a->seed_count > 0 ? beats_on_every_seed(a, b) : is_clearly_faster(a, b)) &&
           strcmp(a->code, b->code) != 0;
}

/* Both series at one point. */
typedef struct {
    double x;
    wb_interval a, b;
    int sign; /* -1 if a is clearly faster, 1 if b is, and otherwise 0 */
} comparison;

/* A timeout is a time of at least the limit, and of more than that of a rival which has one. */
static wb_interval time_of(const wb_panel *panel, const wb_row *row, const wb_row *rival) {
    const double least = fmax(panel->sweep->timeout, WB_CLEAR_RATIO * rival->seconds.high);
    return wb_row_timed(row) ? row->seconds : (wb_interval){least, least, INFINITY};
}

/* False if nothing is known. */
static bool compare_at(const wb_panel *panel, size_t a, size_t b, size_t point, comparison *c) {
    const wb_row *x = wb_panel_cell(panel, a, point), *y = wb_panel_cell(panel, b, point);
    if (!x || !y)
        return false;
    *c = (comparison){panel->x[point], time_of(panel, x, y), time_of(panel, y, x),
                      wb_beats(y, x) - wb_beats(x, y)};
    return c->sign || (wb_row_timed(x) && wb_row_timed(y));
}

/* On a log scale if there is one. */
static double interpolate(double from, double to, double share) {
    return from > 0 ? from * pow(to / from, share) : from + share * (to - from);
}

/* The inverse of that. */
static double share_at(double from, double to, double value) {
    return from > 0 ? log(value / from) / log(to / from) : (value - from) / (to - from);
}

/* How far along a gap that changes steadily from `before` to `after` comes closest to 0. */
static double share_at_zero(double before, double after) {
    if (isinf(before))
        return 1;
    if (before * after < 0)
        return before / (before - after);
    return fabs(before) > fabs(after) ? 1 : 0;
}

/* Widens `at` to hold the place where two lines meet between p and the next point, given the times
 * at their ends. Returns that place on log scales, or NaN if they do not meet. */
static double include_meeting(wb_interval *at, const comparison *p, const double a[2],
                              const double b[2]) {
    if ((a[0] < b[0]) == (a[1] < b[1]))
        return NAN;
    const double from = p[0].x, to = p[1].x;
    const double on_log = interpolate(from, to, share_at_zero(log(a[0] / b[0]), log(a[1] / b[1])));
    const double on_linear = from + share_at_zero(a[0] - b[0], a[1] - b[1]) * (to - from);
    at->low = fmin(at->low, fmin(on_log, on_linear));
    at->high = fmax(at->high, fmax(on_log, on_linear));
    return on_log;
}

/* bracket[0] and bracket[last] are clear and opposite, and any between them are unclear. */
static wb_interval locate(const comparison *bracket, size_t last) {
    wb_interval at = {NAN, INFINITY, -INFINITY};
    double first = NAN, latest = NAN; /* where the medians cross; fmin and fmax ignore a NaN */
    for (const comparison *p = bracket; p < bracket + last; p++) {
        const double medians = include_meeting(&at, p, (double[]){p[0].a.value, p[1].a.value},
                                               (double[]){p[0].b.value, p[1].b.value});
        first = fmin(first, medians);
        latest = fmax(latest, medians);
        include_meeting(&at, p, (double[]){p[0].a.low, p[1].a.low},
                        (double[]){p[0].b.high, p[1].b.high});
        include_meeting(&at, p, (double[]){p[0].a.high, p[1].a.high},
                        (double[]){p[0].b.low, p[1].b.low});
    }
    at.value = interpolate(first, latest, 0.5);
    if (isinf(bracket[0].a.high + bracket[0].b.high + bracket[last].a.high +
              bracket[last].b.high)) {
        at.low = bracket[0].x; /* a timeout does not say by how much */
        at.high = bracket[last].x;
    }
    return at;
}

static double seconds_at(const comparison *bracket, size_t last, double x) {
    const comparison *p = bracket;
    while (p + 1 < bracket + last && p[1].x < x)
        p++;
    return interpolate(p[0].a.value, p[1].a.value, share_at(p[0].x, p[1].x, x));
}

void wb_find_crossovers(const wb_panel *panel, size_t a, size_t b, wb_crossovers *found) {
    /* The latest clear comparison, and the unclear ones since. */
    comparison *bracket = wb_resize(NULL, panel->points, sizeof *bracket);
    for (size_t point = 0, count = 0; point < panel->points; point++) {
        if (!compare_at(panel, a, b, point, &bracket[count]))
            continue;
        const int sign = bracket[count].sign;
        if (count > 0 && sign == -bracket[0].sign) {
            const wb_interval at = locate(bracket, count);
            WB_APPEND(*found, ((wb_crossover){.faster_below = sign > 0 ? a : b,
                                              .faster_above = sign > 0 ? b : a,
                                              .at = at,
                                              .last_below = bracket[0].x,
                                              .first_above = bracket[count].x,
                                              .gradual = count > 1,
                                              .seconds = seconds_at(bracket, count, at.value)}));
        }
        if (sign) {
            bracket[0] = bracket[count];
            count = 1;
        } else if (count > 0) {
            count++;
        }
    }
    free(bracket);
}

double wb_crossover_value(const wb_panel *panel, const wb_crossover *crossover, bool *exact) {
    const bool whole = panel->sweep->dimensions.items[panel->dimension].whole;
    const wb_interval at = crossover->at;
    /* The whole number below may as well be the first, if the interval reaches it. */
    const double next = at.low <= floor(at.value) ? round(at.value) : ceil(at.value);
    const double first = whole ? fmax(next, crossover->last_below + 1) : at.value;
    const double rough = wb_rounded(first, 2);
    *exact = whole && !crossover->gradual &&
             fmax(ceil(at.low), crossover->last_below + 1) >= ceil(at.high);
    const bool rounds = !*exact && crossover->last_below < rough && rough <= crossover->first_above;
    return rounds ? rough : fmin(first, crossover->first_above);
}
