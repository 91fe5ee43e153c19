/* Text in a chart: how wide it is, where it breaks, and how it enters a script. Sizes and widths
 * are in the chart's own units. */
#pragma once

#include "support/memory.h"

enum { WB_TITLE_SIZE = 16, WB_TEXT_SIZE = 12, WB_TICK_SIZE = 11, WB_SMALL_SIZE = 10 };

static inline double wb_line_height(double size) {
    return 1.25 * size;
}

/* In DejaVu Sans, which is wider than the other fonts that stand for "sans-serif". */
double wb_text_extent(const char *text, double size);
double wb_widest(const wb_strings *texts, double size);

/* Breaks at spaces if it can, then after punctuation, and then anywhere. */
wb_strings wb_wrap(const char *text, double size, double width);

/* Without its middle if it has over `longest` characters, since names that are alike tend to differ
 * at one end. */
const char *wb_abridged(const char *text, size_t longest);

/* A gnuplot expression for the text, which nothing in it can leave. */
const char *wb_gnuplot_text(const char *text);
