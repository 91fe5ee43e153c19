/* Axes with ticks that read as 10 µs and 64 MiB. */
#pragma once

#include "bench/record/quantity.h"
#include "plots/charts/chart.h"

enum { WB_MOST_TICKS = 12 };

/* Grows to hold what is shown to it. It starts as {.unit = ...}. Only numbers may be negative. */
typedef struct {
    wb_unit unit;
    size_t count;
    double least, most, least_positive;
    bool any_not_binary, any_not_whole;

    /* Once it is settled: */
    bool logarithmic;
    double low, high, zero; /* a log axis shows 0 at `zero`, under a label of its own */

    /* Once it is laid out: */
    double start, end; /* where `low` and `high` are in the chart */
    size_t tick_count;
    double ticks[WB_MOST_TICKS];
} wb_axis;

/* Ignores what is not finite. */
void wb_axis_include(wb_axis *axis, double value);

/* One with a negative value is linear in any case. */
void wb_axis_settle(wb_axis *axis, bool logarithmic);

/* Adds that share of its extent at each end. */
void wb_axis_widen(wb_axis *axis, double share);

/* Whether a measured quantity is best shown on a log scale. Times and bytes always are. A score may
 * vary by a few percent, or over many decades. */
bool wb_axis_wants_log(const wb_axis *axis);

/* Chooses as many ticks as have room. It is upright if `end` is above `start`. */
void wb_axis_lay_out(wb_axis *axis, double start, double end);

/* The width of its widest tick. */
double wb_axis_breadth(const wb_axis *axis);

/* The value to plot for a value; and where that is in the chart. */
double wb_axis_place(const wb_axis *axis, double value);
double wb_axis_position(const wb_axis *axis, double value);

/* Writes the range and the ticks, whose labels stand just outside `edge`. */
void wb_axis_write(wb_chart *chart, const wb_axis *axis, double edge);

/* What an axis takes beside its ticks' labels; and what one below the data takes with those. */
#define WB_TICK_GAP 7.0
#define WB_TICKS_HEIGHT 21.0
