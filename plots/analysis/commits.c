#include "plots/analysis/commits.h"

#include <math.h>
#include <string.h>

#include "core/number.h"
#include "plots/analysis/crossover.h"

enum { MOST_CHANGES = 4 }; /* each has a sentence, and a label in the chart */

wb_commit_ranges wb_commit_ranges_of(const wb_sweep_data *sweep) {
    wb_commit_ranges ranges = {0};
    const wb_series *series = sweep->series.items;
    for (size_t first = 0, end = 0; first < sweep->series.count; first = end) {
        while (end < sweep->series.count && strcmp(series[end].history, series[first].history) == 0)
            end++;
        if (*series[first].history && end - first > 1)
            WB_APPEND(ranges, ((wb_commit_range){series[first].history, first, end - first}));
    }
    return ranges;
}

size_t wb_telling_point(const wb_panel *panel, wb_commit_range range) {
    size_t best = 0, most = 0;
    for (size_t point = 0; point < panel->points; point++) {
        size_t timed = 0;
        for (size_t s = range.first; s < range.first + range.count; s++)
            timed += wb_panel_timed(panel, s, point) != NULL;
        best = timed >= most ? point : best;
        most = WB_MAX(most, timed);
    }
    return best;
}

static bool is_clear(wb_change change) {
    return wb_beats(change.before, change.after) || wb_beats(change.after, change.before);
}

static double size_of(wb_change change) {
    return fabs(log(change.after->seconds.value / change.before->seconds.value));
}

static wb_changes all_changes(const wb_panel *panel, wb_commit_range range) {
    const size_t point = wb_telling_point(panel, range);
    wb_changes changes = {0};
    const wb_row *before = NULL;
    for (size_t s = range.first; s < range.first + range.count; s++) {
        const wb_change step = {s, before, wb_panel_timed(panel, s, point)};
        if (step.before && step.after && is_clear(step))
            WB_APPEND(changes, step);
        before = step.after ? step.after : before;
    }
    return changes;
}

wb_changes wb_find_changes(const wb_panel *panel, wb_commit_range range) {
    const wb_changes all = all_changes(panel, range);
    wb_changes largest = {0};
    for (size_t i = 0; i < all.count; i++) {
        size_t larger = 0;
        for (size_t j = 0; j < all.count; j++)
            larger += size_of(all.items[j]) > size_of(all.items[i]);
        if (larger < MOST_CHANGES)
            WB_APPEND(largest, all.items[i]);
    }
    return largest;
}

const char *wb_change_text(wb_change change) {
    const double ratio = change.after->seconds.value / change.before->seconds.value;
    if (ratio < 1)
        return wb_sprintf("%s times as fast", wb_rough_text(1 / ratio));
    return ratio < 2 ? wb_sprintf("%.0f%% slower", 100 * (ratio - 1))
                     : wb_sprintf("%s times as slow", wb_rough_text(ratio));
}

static const char *commit_text(const wb_panel *panel, size_t series) {
    const wb_series *each = wb_panel_series(panel, series);
    return wb_sprintf("%s (\"%s\")", each->commit, each->subject);
}

static const char *times_text(const wb_panel *panel, size_t point, wb_change change) {
    return wb_sprintf("from %s to %s%s", wb_seconds_label(change.before->seconds.value).text,
                      wb_seconds_label(change.after->seconds.value).text,
                      wb_panel_at_point(panel, point));
}

static bool fails(const wb_panel *panel, size_t series) {
    bool failed = false;
    for (size_t point = 0; point < panel->points; point++) {
        const wb_row *row = wb_panel_cell(panel, series, point);
        failed |= row && wb_outcomes[row->outcome].failed;
    }
    return failed;
}

const char *wb_first_suspect(const wb_panel *panel, size_t earliest, size_t series) {
    const wb_series *first = wb_panel_series(panel, earliest);
    if (*first->unbuilt_before)
        return wb_sprintf("%.*s", (int)strcspn(first->unbuilt_before, " "), first->unbuilt_before);
    return earliest < series ? first->commit : NULL;
}

static const char *culprit(const wb_panel *panel, size_t earliest, size_t s) {
    const char *first = wb_first_suspect(panel, earliest, s);
    return first ? wb_sprintf("between %s and %s", first, commit_text(panel, s))
                 : wb_sprintf("with %s", commit_text(panel, s));
}

/* What happened at a commit that is no change in time, as one side has none; or null. */
static const char *event_at(const wb_panel *panel, wb_commit_range range, size_t s) {
    if (fails(panel, s))
        return s > range.first && fails(panel, s - 1) ? NULL : "went wrong";
    if (s > range.first && fails(panel, s - 1) && wb_panel_timed_points(panel, s) > 0)
        return "came right again";
    const bool stopped = s > range.first && wb_panel_timed_points(panel, s) == 0 &&
                         wb_panel_timed_points(panel, s - 1) > 0;
    return stopped ? "lost all its times" : NULL;
}

/* Where no one commit stands out, the two ends may still differ. */
static const char *overall(const wb_panel *panel, wb_commit_range range, size_t point) {
    wb_change whole = {0};
    for (size_t s = range.first; s < range.first + range.count; s++)
        if (wb_panel_timed(panel, s, point))
            *(whole.before ? &whole.after : &whole.before) = wb_panel_timed(panel, s, point);
    if (!whole.after)
        return "fewer than two commits have a time";
    if (!is_clear(whole))
        return wb_sprintf("no commit clearly changed the time%s", wb_panel_at_point(panel, point));
    return wb_sprintf("it became %s by degrees, %s", wb_change_text(whole),
                      times_text(panel, point, whole));
}

wb_strings wb_commit_sentences(const wb_panel *panel, wb_commit_range range) {
    const size_t point = wb_telling_point(panel, range);
    const wb_changes changes = wb_find_changes(panel, range);
    wb_strings sentences = {0};
    wb_buffer unbuilt = {0};
    for (size_t s = range.first, next = 0; s < range.first + range.count; s++) {
        const wb_series *each = wb_panel_series(panel, s);
        wb_buffer_printf(&unbuilt, "%s%s%s%s", *each->unbuilt_before ? " " : "",
                         each->unbuilt_before, *each->unbuilt_after ? " " : "",
                         each->unbuilt_after);
        if (event_at(panel, range, s))
            WB_APPEND(sentences, wb_sprintf("%s: it %s %s", range.name, event_at(panel, range, s),
                                            culprit(panel, s, s)));
        if (next == changes.count || changes.items[next].series != s)
            continue;
        const wb_change change = changes.items[next++];
        WB_APPEND(sentences,
                  wb_sprintf("%s: it became %s %s, %s", range.name, wb_change_text(change),
                             culprit(panel, change.before->series + 1, s),
                             times_text(panel, point, change)));
    }
    if (changes.count == 0)
        WB_APPEND(sentences, wb_sprintf("%s: %s", range.name, overall(panel, range, point)));
    if (unbuilt.length > 0)
        WB_APPEND(sentences, wb_sprintf("%s: these commits do not build, and are left out:%s",
                                        range.name, wb_buffer_keep(&unbuilt)));
    return sentences;
}
