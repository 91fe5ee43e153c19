/* Each speaks of one point, the same that the Pareto chart shows. */
#include <math.h>

#include "plots/analysis/claims.h"
#include "plots/analysis/phrases.h"
#include "plots/analysis/tradeoffs.h"

enum { MOST_CLAUSES = 3 };

static const char *opening_at(const wb_panel *panel, size_t point) {
    const char *name = wb_panel_point_name(panel, point);
    return *name ? wb_sprintf("At %s, ", name) : "";
}

static bool comes_before(const wb_row *a, const wb_row *b) {
    return a->seconds.value < b->seconds.value ||
           (a->seconds.value == b->seconds.value && a->series < b->series);
}

/* The fastest of those that come behind `after`, which may be null. */
static const wb_row *next_fastest(const wb_panel *panel, size_t point, const wb_row *after) {
    const wb_row *best = NULL;
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_row *row = wb_contender(panel, s, point, WB_AMONG_ALL);
        if (row && (!after || comes_before(after, row)) && (!best || comes_before(row, best)))
            best = row;
    }
    return best;
}

static const char *break_even_text(const wb_panel *panel, const wb_row *row, const wb_row *rival) {
    const double calls = wb_break_even(row, rival);
    const char *name = wb_row_label(panel, row), *other = wb_row_label(panel, rival);
    if (isnan(calls))
        return wb_sprintf("%s is level with %s, so its set-up does not clearly pay", name, other);

    return wb_sprintf("%s beats %s from %s on", name, other,
                      calls == 1 ? "the first call"
                                 : wb_sprintf("about %s calls", wb_rough_text(calls)));
}

/* The leader has to earn its set-up against the runner-up too. */
const char *wb_claim_setup(const wb_panel *panel) {
    size_t point = wb_tradeoff_point(panel, &wb_time, &wb_time);
    while (point > 0 && !wb_quickest_to_start(panel, point))
        point--;
    const wb_row *base = wb_quickest_to_start(panel, point),
                 *first = next_fastest(panel, point, NULL),
                 *second = first ? next_fastest(panel, point, first) : NULL;
    if (!base || !second)
        return "";
    wb_strings parts = {0};
    wb_series_list slower = {0};
    for (const wb_row *row = first; row; row = next_fastest(panel, point, row)) {
        if (wb_setup_seconds(row) > 0 && isinf(wb_break_even(row, base)))
            WB_APPEND(slower, row->series);
        else if (wb_setup_seconds(row) > 0 && row != base)
            WB_APPEND(parts, break_even_text(panel, row, base));
        if (row == first && second != base && wb_break_even(first, second) > 1)
            WB_APPEND(parts, break_even_text(panel, first, second));
    }
    if (slower.count > 0)
        WB_APPEND(parts, wb_sprintf("%s never catch%s up with %s", wb_series_text(panel, &slower),
                                    slower.count > 1 ? "" : "es", wb_row_label(panel, base)));
    wb_buffer out = {0};
    for (size_t i = 0; i < WB_MIN(parts.count, MOST_CLAUSES); i++)
        wb_buffer_printf(&out, "%s%s",
                         i ? "; "
                           : wb_sprintf("Counting set-up%s, ", wb_panel_at_point(panel, point)),
                         parts.items[i]);
    return wb_buffer_keep(&out);
}

/* The contenders that have that score, even an infinite one, which a chart leaves out. */
static wb_series_list scored_at(const wb_panel *panel, size_t point, const wb_quantity *score) {
    wb_series_list found = {0};
    for (size_t s = 0; s < panel->sweep->series.count; s++)
        if (wb_contender(panel, s, point, WB_AMONG_ALL) &&
            !isnan(wb_value_at(panel, score, s, point).value))
            WB_APPEND(found, s);
    return found;
}

static const char *beaten_text(const wb_panel *panel, const wb_series_list *beaten,
                               const wb_strings *winners, const char *how) {
    const char *by = winners->count == 2
                         ? wb_sprintf("%s or %s", winners->items[0], winners->items[1])
                         : "others";
    return wb_sprintf("%s %s %s%s", wb_series_text(panel, beaten), beaten->count > 1 ? "are" : "is",
                      how, winners->count == 1 ? winners->items[0] : by);
}

const char *wb_claim_beaten(const wb_panel *panel, const wb_quantity *score) {
    const size_t point = wb_tradeoff_point(panel, &wb_time, score);
    const wb_series_list all = scored_at(panel, point, score);
    wb_series_list beaten[2] = {{0}}; /* on both; and on speed, with an equal score */
    wb_strings winners[2] = {{0}};
    for (size_t i = 0; i < all.count; i++)
        for (size_t equal = 0; equal < 2; equal++) {
            const wb_row *winner = wb_dominating(panel, point, &all, all.items[i], score, equal);
            if (!winner)
                continue;
            WB_APPEND(beaten[equal], all.items[i]);
            wb_strings_intern(&winners[equal], wb_row_label(panel, winner));
            break;
        }
    if (all.count < 2)
        return "";
    const char *both = wb_sprintf("beaten on both speed and %s", score->name);
    return wb_sprintf(
        "%s%s%s", opening_at(panel, point),
        beaten[0].count
            ? beaten_text(panel, &beaten[0], &winners[0], wb_sprintf("%s by ", both))
            : wb_sprintf("%s algorithm is %s", *opening_at(panel, point) ? "no" : "No", both),
        beaten[1].count
            ? wb_sprintf("; %s, for the same %s",
                         beaten_text(panel, &beaten[1], &winners[1], "slower than "), score->name)
            : "");
}

const char *wb_claim_best_score(const wb_panel *panel, const wb_quantity *score) {
    const size_t point = wb_tradeoff_point(panel, &wb_time, score);
    const wb_series_list all = scored_at(panel, point, score);
    const wb_row *best = NULL, *fastest = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const wb_row *row = wb_panel_cell(panel, all.items[i], point);
        const double value = wb_amount_of(row->amounts, score),
                     record = best ? wb_amount_of(best->amounts, score) : NAN;
        if (!best || wb_is_preferred(score, value, record) ||
            (value == record && row->seconds.value < best->seconds.value))
            best = row;
        if (!fastest || row->seconds.value < fastest->seconds.value)
            fastest = row;
    }
    if (!best || wb_amount_of(best->amounts, score) == wb_amount_of(fastest->amounts, score))
        return "";
    return wb_sprintf(
        "%s%s is best on %s (%s, against %s for %s), and %s", opening_at(panel, point),
        wb_row_label(panel, best), score->name, wb_text_at(panel, score, best->series, point),
        wb_text_at(panel, score, fastest->series, point), wb_row_label(panel, fastest),
        wb_beats(fastest, best)
            ? wb_sprintf("takes %s times as long",
                         wb_rough_text(best->seconds.value / fastest->seconds.value))
            : "is about as fast");
}
