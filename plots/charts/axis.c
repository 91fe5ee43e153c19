/* Ticks are written out one by one, because gnuplot knows no units, and drops 0 from a log axis.
 * Even steps are 1, 2 or 5 times a power of ten, as in Heckbert's "Nice numbers for graph labels"
 * (Graphics Gems, 1990). */
#include "plots/charts/axis.h"

#include <math.h>

#include "core/number.h"
#include "plots/analysis/notation.h"

/* The share of the data's extent that is left free at each end, so that markers are whole. */
static const double MARGIN = 0.035;

/* The least ratio that a measured axis spans, so that noise is not magnified. In a factor, a few
 * percent matter. */
static const double LEAST_SPAN = 4.2, LEAST_FACTOR_SPAN = 1.2;

/* 0 stands this share of the extent below the least positive value, and at least a doubling. */
static const double ZERO_GAP = 0.12;

/* The least room between two labels side by side, and from one to the next above it. */
static const double LABEL_GAP = 12, LABEL_PITCH = 22;

static const double NICE_DIGITS[] = {1, 2, 5};

static const char *tick_text(const wb_axis *axis, double value) {
    if (value == 0)
        return "0";
    if (axis->unit == WB_SECONDS &&
        value >= 1) /* in minutes, a power of ten would not look round */
        return wb_sprintf("%s s", wb_number_text(value));
    if (axis->unit == WB_NUMBERS && axis->logarithmic && axis->most >= 1e6 &&
        (value == 1e4 || value == 1e5))
        return value == 1e4 ? "1e4" : "1e5"; /* like their neighbours, and narrower */
    if (axis->unit == WB_NUMBERS && axis->logarithmic && !axis->any_not_binary &&
        axis->most > 1e5 && value > 1e4)
        return wb_sprintf("2^%.0f", log2(value));
    if (axis->unit == WB_REALS && axis->logarithmic && axis->least_positive < 1e-5 && value < 0.1 &&
        log10(value) == round(log10(value)))
        return wb_sprintf("1e%.0f", log10(value)); /* like its neighbours */
    if (axis->unit == WB_REALS)
        return wb_number_text(value);
    return axis->unit == WB_FACTORS ? wb_sprintf("%s×", wb_number_text(value))
                                    : wb_amount_text(axis->unit, value);
}

void wb_axis_include(wb_axis *axis, double value) {
    int exponent = 0;
    if (!isfinite(value))
        return;
    if (axis->count++ == 0)
        axis->least = axis->most = value;
    axis->least = fmin(axis->least, value);
    axis->most = fmax(axis->most, value);
    if (value > 0 && (axis->least_positive == 0 || value < axis->least_positive))
        axis->least_positive = value;
    axis->any_not_binary |= value != 0 && frexp(value, &exponent) != 0.5;
    axis->any_not_whole |= value != floor(value);
}

static void settle_linear(wb_axis *axis) {
    static const double RESOLUTION = 1e-9; /* of the numbers in a script, with room to spare */
    const double extent = axis->most - axis->least;
    const double margin =
        extent > 0 ? fmax(extent * MARGIN, fabs(axis->most) * RESOLUTION) : fabs(axis->most) / 2;
    axis->low = axis->unit != WB_NUMBERS && axis->unit != WB_REALS ? 0 : axis->least - margin;
    axis->high = axis->most + margin;
}

static void settle_logarithmic(wb_axis *axis) {
    axis->zero = axis->least_positive / fmax(2, pow(axis->most / axis->least_positive, ZERO_GAP));
    const double least = wb_axis_place(axis, axis->least), span = axis->most / least;
    const double least_span =
        axis->unit == WB_FACTORS || axis->unit == WB_NUMBERS ? LEAST_FACTOR_SPAN : LEAST_SPAN;
    const double margin = fmax(pow(span, MARGIN), sqrt(least_span / span));
    axis->low = least / margin;
    axis->high = axis->most * margin;
}

bool wb_axis_wants_log(const wb_axis *axis) {
    static const double WIDE = 20;
    return axis->unit != WB_REALS ||
           (axis->least_positive > 0 && axis->most > WIDE * axis->least_positive);
}

void wb_axis_settle(wb_axis *axis, bool logarithmic) {
    if (axis->least == 0 && axis->most == 0)
        axis->most = axis->least_positive = 1;
    axis->logarithmic = logarithmic && axis->least >= 0;
    if (axis->logarithmic)
        settle_logarithmic(axis);
    else
        settle_linear(axis);
}

void wb_axis_widen(wb_axis *axis, double share) {
    const double factor = pow(axis->high / axis->low, share),
                 step = share * (axis->high - axis->low);
    axis->low = axis->logarithmic ? axis->low / factor : axis->low - step;
    axis->high = axis->logarithmic ? axis->high * factor : axis->high + step;
}

double wb_axis_place(const wb_axis *axis, double value) {
    return axis->logarithmic && value == 0 ? axis->zero : value;
}

double wb_axis_position(const wb_axis *axis, double value) {
    const double share = axis->logarithmic ? log(wb_axis_place(axis, value) / axis->low) /
                                                 log(axis->high / axis->low)
                                           : (value - axis->low) / (axis->high - axis->low);
    return axis->start + share * (axis->end - axis->start);
}

static bool is_upright(const wb_axis *axis) {
    return axis->end < axis->start;
}

static bool are_apart(const wb_axis *axis, double a, double b) {
    const double widths = wb_text_extent(tick_text(axis, a), WB_TICK_SIZE) +
                          wb_text_extent(tick_text(axis, b), WB_TICK_SIZE);
    return fabs(wb_axis_position(axis, b) - wb_axis_position(axis, a)) >=
           (is_upright(axis) ? LABEL_PITCH : widths / 2 + LABEL_GAP);
}

/* False if it has no room. One that is too near the stand-in for 0 is merely left out. */
static bool add_tick(wb_axis *axis, double value) {
    const double *last = axis->tick_count > 0 ? &axis->ticks[axis->tick_count - 1] : NULL;
    if (last && !are_apart(axis, *last, value))
        return axis->logarithmic && *last == 0;
    if (axis->tick_count == WB_MOST_TICKS)
        return false;
    axis->ticks[axis->tick_count++] = value;
    return true;
}

static bool try_even_ticks(wb_axis *axis, double step) {
    /* The margin may reach below 0 where no value does. */
    const double first = ceil((axis->least < 0 ? axis->low : fmax(axis->low, 0)) / step);
    axis->tick_count = 0;
    for (int i = 0; (first + i) * step <= axis->high; i++)
        if (!add_tick(axis, (first + i) * step + 0.0))
            return false;
    return true;
}

static void choose_even_ticks(wb_axis *axis) {
    const double least = fmax((axis->high - axis->low) / WB_MOST_TICKS,
                              axis->any_not_whole || axis->unit == WB_FACTORS ? 0 : 1);
    const double base = axis->unit == WB_BYTES ? 2 : 10;
    for (int power = (int)floor(log(least) / log(base));; power++)
        for (size_t i = 0; i < (base == 2 ? 1 : WB_COUNT(NICE_DIGITS)); i++) {
            const double step = NICE_DIGITS[i] * pow(base, power);
            if (step >= least && try_even_ticks(axis, step))
                return;
        }
}

/* With a stride of 0, at 1, 2 and 5 times each power. */
static bool try_log_ticks(wb_axis *axis, double base, int stride) {
    const double low = axis->least == 0 ? axis->least_positive : axis->low;
    axis->tick_count = 0;
    if (axis->least == 0)
        add_tick(axis, 0);
    /* A parameter's ticks start with its values, and others keep to whole units. */
    const int origin = axis->unit == WB_NUMBERS ? (int)ceil(log(low) / log(base) - 1e-9) : 0;
    for (int power = (int)floor(log(low) / log(base)); pow(base, power) <= axis->high; power++)
        for (size_t i = 0;
             i < (stride ? (size_t)((power - origin) % stride == 0) : WB_COUNT(NICE_DIGITS)); i++) {
            const double value = NICE_DIGITS[i] * pow(base, power);
            const bool shown =
                value >= low && value <= axis->high && (value >= 1 || axis->unit != WB_BYTES);
            if (shown && !add_tick(axis, value))
                return false;
        }
    return true;
}

void wb_axis_lay_out(wb_axis *axis, double start, double end) {
    /* Strides that keep to whole units, such as ms and MiB. */
    static const int DECIMAL[] = {0, 1, 2, 3, 4, 6, 9, 30, 100},
                     BINARY[] = {1, 2, 3, 4, 5, 6, 10, 20, 60};
    const bool binary =
        axis->unit == WB_BYTES || (axis->unit == WB_NUMBERS && !axis->any_not_binary);
    axis->start = start;
    axis->end = end;
    axis->tick_count = 0;
    for (size_t i = 0; axis->logarithmic && i < WB_COUNT(DECIMAL); i++)
        if (try_log_ticks(axis, binary ? 2 : 10, binary ? BINARY[i] : DECIMAL[i]))
            break;
    if (!axis->logarithmic ||
        (axis->tick_count < 3 && axis->least > 0 && axis->high < 5 * axis->low))
        choose_even_ticks(axis);
}

double wb_axis_breadth(const wb_axis *axis) {
    double widest = 0;
    for (size_t i = 0; i < axis->tick_count; i++)
        widest = fmax(widest, wb_text_extent(tick_text(axis, axis->ticks[i]), WB_TICK_SIZE));
    return widest;
}

void wb_axis_write(wb_chart *chart, const wb_axis *axis, double edge) {
    const char letter = is_upright(axis) ? 'y' : 'x';
    wb_buffer ticks = {0};
    for (size_t i = 0; i < axis->tick_count; i++) {
        const double position = wb_axis_position(axis, axis->ticks[i]);
        wb_buffer_printf(&ticks, "%s'' %.12e", i ? ", " : "", wb_axis_place(axis, axis->ticks[i]));
        wb_chart_text(chart,
                      is_upright(axis) ? (wb_spot){edge - WB_TICK_GAP, position}
                                       : (wb_spot){position, edge + 14},
                      (wb_pen){WB_TICK_SIZE, WB_BLACK, is_upright(axis) ? "right" : "center"},
                      tick_text(axis, axis->ticks[i]));
    }
    chart->cramped |= axis->tick_count < 2 && axis->most > axis->least;
    if (axis->logarithmic)
        wb_chart_set(chart, "set logscale %c", letter);
    wb_chart_set(chart, "set %crange [%.12e:%.12e]", letter, axis->low, axis->high);
    wb_chart_set(chart, axis->tick_count ? "set %ctics (%s)" : "unset %ctics%s", letter,
                 wb_buffer_keep(&ticks));
}
