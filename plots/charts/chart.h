/* A chart under way: a gnuplot script and its data. Places are in units of about a pixel, from the
 * top left. All text is placed from here, and not by gnuplot, which cannot tell what
 * would overlap. */
#pragma once

#include "plots/charts/lettering.h"

typedef struct {
    double left, top, right, bottom;
} wb_box;

typedef struct {
    double x, y;
} wb_spot;

/* An entry of a legend. */
typedef struct {
    const char *text, *style;
    const char *line; /* the style of its line, or null for a marker alone */
} wb_legend_key;

/* What the frames of a chart have in common, and is drawn once around them. */
typedef struct {
    WB_ARRAY(wb_legend_key) keys;
    wb_strings notes;
} wb_legend;

typedef struct {
    double width, height;
    bool cramped; /* something did not fit, so it has to be drawn again with smaller text */
    const char *x_name, *y_name; /* that the user gave the axes of the current frame, or null */
    wb_legend legend;
    wb_buffer script, data, plots;
    size_t blocks;
} wb_chart;

static inline const char *wb_given_or(const char *given, const char *usual) {
    return given ? given : usual;
}

/* Colours for text. A look's own is wb_look_style. */
#define WB_BLACK "rgb '#1c1e21'"
#define WB_GREY "rgb '#555555'"

/* The line styles of style.gp that are no algorithm's look. */
#define WB_RULE "linestyle 101"
#define WB_UNVERIFIED_BOX "linestyle 102"
#define WB_WHISKER "linestyle 103"

/* "linestyle 7": a colour, a marker and, on paper, a dash. */
const char *wb_look_style(size_t look);

/* Adds a line to the script. Text from outside must go through wb_gnuplot_text. */
void wb_chart_set(wb_chart *chart, const char *format, ...) WB_PRINTF(2, 3);

/* Each once, however often it is given. */
void wb_chart_note(wb_chart *chart, const char *sentence);
void wb_chart_key(wb_chart *chart, wb_legend_key key);

typedef struct {
    double size;
    const char *colour;
    const char *side; /* of the text that is at its place: "left", "center" or "right" */
} wb_pen;

/* One line, whose middle is at the height of `at`. */
void wb_chart_text(wb_chart *chart, wb_spot at, wb_pen pen, const char *text);

/* Lines, from `at` down. Returns the height at which they end. */
double wb_chart_lines(wb_chart *chart, wb_spot at, wb_pen pen, const wb_strings *lines);

/* A name from outside, in lines of that width. If it takes too many, the chart is cramped. */
wb_strings wb_chart_wrap(wb_chart *chart, const char *name, double size, double width);

void wb_chart_marker(wb_chart *chart, wb_spot at, const char *style);
void wb_chart_stroke(wb_chart *chart, wb_spot from, wb_spot to, const char *style);

/* Gives gnuplot the box that data are plotted in. If it is too small, the chart is cramped. */
void wb_chart_area(wb_chart *chart, wb_box area, double least_width, double least_height);

/* Starts a block of data, to which wb_chart_point adds lines of `count` numbers. */
void wb_chart_block(wb_chart *chart, const char *comment);
void wb_chart_point(wb_chart *chart, size_t count, const double *numbers);

/* Plots the latest block. */
void wb_chart_plot(wb_chart *chart, const char *format, ...) WB_PRINTF(2, 3);

/* Ends one frame: draws all that has been given, and forgets its settings. */
void wb_chart_flush(wb_chart *chart);

void wb_chart_free(wb_chart *chart);
