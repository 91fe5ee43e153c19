/* The parts that several claims are made of. */
#pragma once

#include "plots/analysis/ranking.h"

static inline const char *wb_row_label(const wb_panel *panel, const wb_row *row) {
    return wb_panel_series(panel, row->series)->name;
}

/* "a, b and c". */
const char *wb_series_text(const wb_panel *panel, const wb_series_list *list);

/* "410 MB/s", or "3.2 M lookups per second"; without `in_full`, "3.2 M". */
const char *wb_rate_text(const wb_panel *panel, const wb_row *row, size_t point, bool in_full);

/* "12 µs", with its rate or its spread over the seeds. */
const char *wb_time_text(const wb_panel *panel, const wb_row *row, size_t point);

/* Series or points of which the same is to be said, in the order of the first of each. */
typedef struct {
    wb_strings sayings;
    WB_ARRAY(wb_series_list) members;
} wb_groups;

void wb_add_to_group(wb_groups *all, const char *saying, size_t member);
