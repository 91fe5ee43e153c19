#include "plots/analysis/tradeoffs.h"

#include <math.h>

#include "bench/record/changes.h"

wb_series_list wb_series_with(const wb_panel *panel, size_t point, const wb_quantity *a,
                              const wb_quantity *b) {
    wb_series_list found = {0};
    for (size_t s = 0; s < panel->sweep->series.count; s++)
        if (wb_contender(panel, s, point, WB_AMONG_ALL) &&
            fabs(wb_value_at(panel, a, s, point).value) <= WB_LARGEST_DRAWN &&
            fabs(wb_value_at(panel, b, s, point).value) <= WB_LARGEST_DRAWN)
            WB_APPEND(found, s);
    return found;
}

size_t wb_tradeoff_point(const wb_panel *panel, const wb_quantity *a, const wb_quantity *b) {
    size_t most = 0, chosen = 0;
    for (size_t point = 0; point < panel->points; point++) {
        const size_t count = wb_series_with(panel, point, a, b).count;
        most = WB_MAX(most, count);
        if (3 * count >= 2 * most && count >= WB_MIN(most, 2))
            chosen = point;
    }
    return chosen;
}

const wb_row *wb_dominating(const wb_panel *panel, size_t point, const wb_series_list *among,
                            size_t series, const wb_quantity *score, bool or_equal) {
    const wb_row *row = wb_panel_cell(panel, series, point), *found = NULL;
    const double own = wb_amount_of(row->amounts, score);
    for (size_t i = 0; i < among->count; i++) {
        const wb_row *other = wb_panel_cell(panel, among->items[i], point);
        const double value = wb_amount_of(other->amounts, score);
        if (wb_beats(other, row) &&
            (wb_is_preferred(score, value, own) || (or_equal && value == own)) &&
            (!found || other->seconds.value < found->seconds.value))
            found = other;
    }
    return found;
}

double wb_setup_seconds(const wb_row *row) {
    return fmax(wb_amount_of(row->amounts, &wb_setup_time), 0);
}

const wb_row *wb_quickest_to_start(const wb_panel *panel, size_t point) {
    const wb_row *best = NULL;
    bool any = false;
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_row *row = wb_contender(panel, s, point, WB_AMONG_ALL);
        if (!row)
            continue;
        const double own = wb_setup_seconds(row);
        any |= own > 0;
        if (!best || own < wb_setup_seconds(best) ||
            (own == wb_setup_seconds(best) && row->seconds.value < best->seconds.value))
            best = row;
    }
    return any ? best : NULL;
}

double wb_break_even(const wb_row *row, const wb_row *rival) {
    if (!wb_beats(row, rival))
        return wb_beats(rival, row) ? INFINITY : NAN;
    return wb_calls_to_pay(wb_setup_seconds(row) - wb_setup_seconds(rival),
                           rival->seconds.value - row->seconds.value);
}
