/* A figure: a heading, one or more frames of data, and notes, laid out to fit its size. */
#pragma once

#include "plots/charts/chart.h"

typedef struct {
    /* Fills `room`, plots something, and may add notes. It is called again if the chart
     * is cramped. */
    void (*draw)(wb_chart *chart, wb_box room, const void *content);
    const void *content;
    const char *kind;            /* for the name of its files */
    const char *title;           /* "time against n" */
    const char *caption;         /* also stands for the picture where that cannot be seen */
    const char *heading;         /* that tells it from other frames of its figure, or null */
    const char *point;           /* "n = 1000", if it shows only that point of its panel; or null */
    const char *x_name, *y_name; /* in place of its own, or null */
    double height;               /* that it would like on the report's page, or 0 for the usual */
} wb_frame;

typedef WB_ARRAY(wb_frame) wb_frames;

typedef enum { WB_SLIDE, WB_PAPER, WB_PAGE } wb_style;

typedef struct {
    wb_style style;
    double width, height; /* 0 for the style's own */
    bool printed;         /* those are in points, and not in pixels */
} wb_sheet;

typedef struct {
    const char *title, *subtitle; /* either may be "" */
    wb_frames frames;
    wb_sheet sheet;
} wb_figure;

/* Completes the figure's sheet. The text is as large as its style has it, or else the largest with
 * which everything fits. The script still needs its first lines. */
wb_chart wb_compose(wb_figure *figure);
