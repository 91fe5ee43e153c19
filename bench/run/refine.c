/* Bisection, one value at a time. Three kinds of gap are worth a value: where the lead changes,
 * where a solver is lost to a limit while it is still quick, and where such a solver's curve has
 * few points and a large jump. Within each kind the widest goes first, so that all get
 * their turn. */
#include "bench/run/refine.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* Inside a narrower ratio than this, a crossover is as sharp as the timings allow. */
static const double NARROW_GAP = 1.3;

/* A solver is near enough to the limit at this share of it; nearer points cost the most time. */
static const double NEAR_LIMIT = 0.1;

/* Between two points, a time that grows by less is drawn well enough by a line. */
static const double SMALL_JUMP = 3;

enum { ENOUGH_POINTS = 8 }; /* for a law that is tested on some of them */

static double number_of(const wb_value *value) {
    return (double)value->integer + value->share;
}

bool wb_refined_parameter(const wb_sweep *sweep, size_t *parameter) {
    const wb_parameter *table = sweep->source.problem->parameters;
    size_t most = 2;
    bool found = false;
    for (size_t i = 0; table[i].name; i++)
        if (table[i].kind != WB_WORD && strcmp(table[i].name, "seed") != 0 &&
            sweep->values[i].count >= most) {
            most = sweep->values[i].count;
            *parameter = i;
            found = true;
        }
    return found;
}

/* The roundest number near the middle, on a log scale if there is one. False if none is inside. */
static bool middle_of(const wb_parameter *parameter, const wb_value *ends, wb_value *middle) {
    enum { MOST_DIGITS = 4 };
    const double low = number_of(&ends[0]), high = number_of(&ends[1]),
                 centre = low > 0 ? sqrt(low * high) : (low + high) / 2;
    for (int digits = 2; digits <= MOST_DIGITS; digits++) {
        const double rounded = strtod(wb_sprintf("%.*g", digits, centre), NULL);
        *middle = parameter->kind == WB_SHARE ? wb_value_of_share(rounded)
                                              : wb_value_of_integer((wb_i128)round(rounded));
        if (low < number_of(middle) && number_of(middle) < high)
            return true;
    }
    return false;
}

typedef struct {
    const wb_sweep *sweep;
    const wb_finish *below, *above; /* all cases, at the two ends of a gap */
    const wb_finish *first, *last;  /* and at those of its line */
    double width;                   /* the log of their ratio, or 1 where that has no meaning */
} gap_view;

static bool timed(const wb_finish *finish) {
    return wb_outcomes[finish->outcome].valid;
}

static bool are_rivals(const wb_case *a, const wb_case *b) {
    return a->isa == b->isa && a->threads == b->threads && a->timer == b->timer &&
           a->solver->role != WB_ROLE_AUTO && b->solver->role != WB_ROLE_AUTO;
}

static bool leads(const wb_sweep *sweep, const wb_finish *all, size_t which) {
    bool beaten = false;
    for (size_t i = 0; i < sweep->cases.count; i++)
        beaten |= are_rivals(&sweep->cases.items[i], &sweep->cases.items[which]) &&
                  timed(&all[i]) && wb_clearly_faster(all[i].seconds, all[which].seconds);
    return !beaten;
}

static bool beats(const wb_finish *all, size_t a, size_t b) {
    return timed(&all[a]) && timed(&all[b]) && wb_clearly_faster(all[a].seconds, all[b].seconds);
}

/* Whether, going that way from `from`, `a` beats `b` before `b` beats it or the line ends. */
static bool comes_to_beat(gap_view gap, const wb_finish *from, ptrdiff_t step, size_t a, size_t b) {
    const wb_finish *end = step > 0 ? gap.last : gap.first;
    while (from != end && !beats(from, a, b) && !beats(from, b, a))
        from += step;
    return beats(from, a, b);
}

/* A change of leader counts for more than two slower solvers that trade places. Beside a point
 * where the two are level, only a wide gap is worth a value, as they may be level for long. */
static double worth_of_crossing(gap_view gap, size_t a, size_t b) {
    static const double OF_LEADERS = 8, OF_OTHERS = 0.5, BESIDE_LEVEL = 0.25, WIDE_GAP = 2.5;
    const ptrdiff_t step = gap.above - gap.below;
    const bool clear_below = beats(gap.below, a, b), clear_above = beats(gap.above, b, a),
               direct = clear_below && clear_above;
    if (!(clear_below || clear_above) || gap.width < log(direct ? NARROW_GAP : WIDE_GAP) ||
        !are_rivals(&gap.sweep->cases.items[a], &gap.sweep->cases.items[b]) ||
        !comes_to_beat(gap, gap.below, -step, a, b) || !comes_to_beat(gap, gap.above, step, b, a))
        return 0;
    const bool leaders = leads(gap.sweep, gap.below, a) || leads(gap.sweep, gap.above, b);
    return gap.width * (leaders ? OF_LEADERS : OF_OTHERS) * (direct ? 1 : BESIDE_LEVEL);
}

/* For a case that meets a limit somewhere on its line, and has `points` times there. */
static double worth_of_curve(gap_view gap, size_t which, size_t points) {
    const wb_finish *below = &gap.below[which], *above = &gap.above[which];
    const double timeout = gap.sweep->source.request.timeout;
    if (!timed(below))
        return 0;
    if (wb_outcomes[above->outcome].at_limit) {
        /* Memory runs out at whatever time, so there it is the gap that has to get narrow. */
        const bool by_time = above->outcome == WB_TIMEOUT || above->outcome == WB_TOO_SLOW;
        const double jump = log(timeout / below->seconds.value);
        return below->seconds.value < NEAR_LIMIT * timeout &&
                       gap.width > (by_time ? 0.05 : log(NARROW_GAP))
                   ? jump
                   : 0;
    }
    const double jump = timed(above) ? above->seconds.value / below->seconds.value : 0;
    return points < ENOUGH_POINTS && jump > SMALL_JUMP ? log(jump) : 0;
}

void wb_find_gap(const wb_sweep *sweep, const wb_parameter *parameter, const wb_values *values,
                 const wb_finish *finishes, wb_gap *best) {
    const size_t cases = sweep->cases.count;
    for (size_t a = 0; a < cases; a++) {
        size_t points = 0;
        bool limited = false;
        for (size_t i = 0; i < values->count; i++) {
            points += timed(&finishes[i * cases + a]);
            limited |= wb_outcomes[finishes[i * cases + a].outcome].at_limit;
        }
        for (size_t i = 0; i + 1 < values->count; i++) {
            const double low = number_of(&values->items[i]),
                         high = number_of(&values->items[i + 1]);
            const gap_view gap = {sweep,
                                  &finishes[i * cases],
                                  &finishes[(i + 1) * cases],
                                  finishes,
                                  &finishes[(values->count - 1) * cases],
                                  low > 0 ? log(high / low) : 1};
            wb_gap found = {.worth = limited ? worth_of_curve(gap, a, points) : 0};
            for (size_t b = 0; b < cases; b++)
                found.worth = fmax(found.worth, worth_of_crossing(gap, a, b));
            if (found.worth > best->worth && middle_of(parameter, &values->items[i], &found.middle))
                *best = found;
        }
    }
}
