/* What a chart shows of each row of a panel, and what it has to say about that. */
#pragma once

#include "plots/analysis/values.h"
#include "plots/charts/axis.h"

/* It follows from two rows, so it is no quantity of the results. */
extern const wb_quantity wb_speedup;

typedef struct {
    const wb_quantity *quantity;
    size_t baseline; /* the series that speed-ups are over */
    const wb_axis
        *shared; /* has the values of other frames, whose scale its curves are to have; or null */
} wb_view;

static inline wb_view wb_view_of(const wb_quantity *quantity) {
    return (wb_view){.quantity = quantity};
}

/* Over the series called `baseline`, which may be null. Failing that, over the reference, or the
 * plain algorithm that gets furthest, or the slowest. False if there is no rival. */
bool wb_speedup_of(const wb_panel *panel, const char *baseline, wb_view *view);

wb_unit wb_view_unit(const wb_panel *panel, wb_view view);

/* "peak memory", or "speed-up over table". */
const char *wb_view_name(const wb_panel *panel, wb_view view);

/* NaN if the cell has none that can be drawn. Both ends are the value itself if it has no interval.
 */
wb_interval wb_view_at(const wb_panel *panel, wb_view view, size_t series, size_t point);

/* An algorithm looks the same in every figure of a run, by its style in run.json. */
const char *wb_series_style(const wb_panel *panel, size_t series);

/* Without what all names of the sweep start and end with, if they are long. */
const char *wb_short_name(const wb_panel *panel, size_t series);

/* What those leave out, and whether the times are imported. */
void wb_note_names_and_origin(wb_chart *chart, const wb_panel *panel);

/* The algorithm's short name, and in a chart of memory its meter if the panel has several. */
const char *wb_row_name(const wb_panel *panel, wb_view view, const wb_row *row);

/* What the values and their intervals are, and then the same. */
void wb_note_view(wb_chart *chart, const wb_panel *panel, wb_view view);

/* Whether the row is to be marked as unverified. Imported ones all are, and a note says so. */
bool wb_is_doubted(const wb_panel *panel, const wb_row *row);

/* Puts a box around each of those spots, which are in the data's values. */
typedef WB_ARRAY(wb_spot) wb_spots;
void wb_plot_doubts(wb_chart *chart, wb_spots spots);
