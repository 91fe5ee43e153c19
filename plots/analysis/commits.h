/* A candidate over a range of commits: at which of them its time changed. */
#pragma once

#include "plots/analysis/panel.h"

/* The series of one range, which follow each other, oldest first. */
typedef struct {
    const char *name;
    size_t first, count;
} wb_commit_range;

typedef WB_ARRAY(wb_commit_range) wb_commit_ranges;

/* Those with at least two commits. */
wb_commit_ranges wb_commit_ranges_of(const wb_sweep_data *sweep);

/* The point to judge it at: the last of those at which most commits have a time. */
size_t wb_telling_point(const wb_panel *panel, wb_commit_range range);

typedef struct {
    size_t series;
    const wb_row *before, *after; /* the former of the last commit that has a time */
} wb_change;

typedef WB_ARRAY(wb_change) wb_changes;

/* The commits that are clearly faster or slower there than the one before, in order. Of many, only
 * the largest few. */
wb_changes wb_find_changes(const wb_panel *panel, wb_commit_range range);

/* What shows at `series` may be the work of any commit from the series `earliest` on, or of one
 * that was left out before that. This is the first of those, or null if only its own commit
 * can be. */
const char *wb_first_suspect(const wb_panel *panel, size_t earliest, size_t series);

/* "2.1 times as fast", or "35% slower". */
const char *wb_change_text(wb_change change);

/* What happened over the range, each without its full stop. */
wb_strings wb_commit_sentences(const wb_panel *panel, wb_commit_range range);
