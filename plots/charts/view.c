#include "plots/charts/view.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const wb_quantity wb_speedup = {"speedup",
                                "speed-up",
                                NULL,
                                WB_FACTORS,
                                .higher_is_better = true,
                                .has_interval = true,
                                .needs = "two algorithms with times"};

/* The exact count of a built-in algorithm's bytes, which needs no mention. */
static const char USUAL_METER[] = "allocator";

static double last_seconds(const wb_panel *panel, size_t series) {
    for (size_t point = panel->points; point-- > 0;)
        if (wb_panel_timed(panel, series, point))
            return wb_panel_cell(panel, series, point)->seconds.value;
    return 0;
}

typedef enum { TOO_SHORT, POSSIBLE, NATURAL, NAMED } suitability;

static suitability as_baseline(const wb_panel *panel, size_t s, const char *baseline) {
    const wb_series *series = wb_panel_series(panel, s);
    const size_t points = wb_panel_timed_points(panel, s);
    if (baseline && points > 0 && strcmp(baseline, series->name) == 0)
        return NAMED;
    if (points < (wb_panel_has_curves(panel) ? 2 : 1))
        return TOO_SHORT;
    return series->kind == WB_SERIES_PLAIN || series->kind == WB_SERIES_REFERENCE ? NATURAL
                                                                                  : POSSIBLE;
}

/* Of plain algorithms that get equally far it is the fastest, which is the fair one to beat. */
bool wb_speedup_of(const wb_panel *panel, const char *baseline, wb_view *view) {
    size_t best = 0, best_rank = 0;
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const suitability kind = as_baseline(panel, s, baseline);
        const size_t rank = kind * (panel->points + 1) + wb_panel_timed_points(panel, s);
        const bool quicker = last_seconds(panel, s) < last_seconds(panel, best);
        if (rank > best_rank || (rank == best_rank && quicker == (kind == NATURAL))) {
            best = s;
            best_rank = rank;
        }
    }
    *view = (wb_view){&wb_speedup, best, NULL};
    return wb_panel_timed_series(panel) > 1 && as_baseline(panel, best, baseline) != TOO_SHORT;
}

wb_unit wb_view_unit(const wb_panel *panel, wb_view view) {
    return wb_as_named_in(panel, view.quantity)->unit;
}

typedef struct {
    size_t head, tail;
} shared_ends;

static bool in_word(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

/* In bytes. They end between words, and leave something of every name. */
static shared_ends ends_of(const wb_sweep_data *sweep) {
    enum { WORTH_DROPPING = 24 };
    const char *first = sweep->series.items[0].name;
    const size_t length = strlen(first);
    shared_ends ends = {length, length};
    size_t shortest = length;
    for (const wb_series *each = sweep->series.items;
         each < sweep->series.items + sweep->series.count; each++) {
        const size_t own = strlen(each->name);
        size_t head = 0, tail = 0;
        while (head < ends.head && each->name[head] == first[head])
            head++;
        while (tail < WB_MIN(ends.tail, own) &&
               each->name[own - 1 - tail] == first[length - 1 - tail])
            tail++;
        ends = (shared_ends){head, tail};
        shortest = WB_MIN(shortest, own);
    }
    while (ends.head > 0 && (ends.head >= shortest || in_word(first[ends.head - 1])))
        ends.head--;
    while (ends.tail > 0 &&
           (ends.head + ends.tail >= shortest || in_word(first[length - ends.tail])))
        ends.tail--;
    return sweep->series.count > 1 && ends.head + ends.tail >= WORTH_DROPPING ? ends
                                                                              : (shared_ends){0};
}

const char *wb_short_name(const wb_panel *panel, size_t series) {
    const shared_ends ends = ends_of(panel->sweep);
    const char *name = wb_panel_series(panel, series)->name;
    return wb_sprintf("%.*s", (int)(strlen(name) - ends.head - ends.tail), name + ends.head);
}

void wb_note_names_and_origin(wb_chart *chart, const wb_panel *panel) {
    enum { LONGEST = 200 };
    const shared_ends ends = ends_of(panel->sweep);
    const char *first = wb_panel_series(panel, 0)->name;
    if (ends.head + ends.tail > 0)
        wb_chart_note(chart, wb_sprintf("Each name fills in %s.",
                                        wb_abridged(wb_sprintf("%.*s…%s", (int)ends.head, first,
                                                               first + strlen(first) - ends.tail),
                                                    LONGEST)));
    if (*panel->sweep->imported)
        wb_chart_note(chart,
                      wb_sprintf("Times from %s; answers unverified.", panel->sweep->imported));
}

const char *wb_view_name(const wb_panel *panel, wb_view view) {
    if (view.quantity == &wb_speedup)
        return wb_sprintf("speed-up over %s", wb_short_name(panel, view.baseline));
    return wb_as_named_in(panel, view.quantity)->name;
}

wb_interval wb_view_at(const wb_panel *panel, wb_view view, size_t series, size_t point) {
    if (view.quantity != &wb_speedup) {
        const wb_interval value = wb_value_at(panel, view.quantity, series, point);
        if (fabs(value.value) < 1 / WB_LARGEST_DRAWN)
            return wb_exactly(0);
        return fabs(value.value) > WB_LARGEST_DRAWN ? wb_exactly(NAN) : value;
    }
    const wb_interval t = wb_value_at(panel, &wb_time, series, point),
                      base = wb_value_at(panel, &wb_time, view.baseline, point);
    if (series == view.baseline)
        return wb_exactly(base.value / t.value);
    return (wb_interval){base.value / t.value, base.low / t.high, base.high / t.low};
}

const char *wb_series_style(const wb_panel *panel, size_t series) {
    return wb_look_style(wb_panel_series(panel, series)->style);
}

/* That of all rows with a peak, or if they differ, the usual one. */
static const char *common_meter(const wb_panel *panel) {
    const char *meter = NULL;
    for (size_t i = 0; i < panel->points * panel->sweep->series.count; i++) {
        const wb_row *row = panel->cells[i];
        if (!row || !wb_row_timed(row) || isnan(wb_amount_of(row->amounts, &wb_peak_memory)))
            continue;
        if (meter && strcmp(meter, row->meter) != 0)
            return USUAL_METER;
        meter = row->meter;
    }
    return meter ? meter : USUAL_METER;
}

const char *wb_row_name(const wb_panel *panel, wb_view view, const wb_row *row) {
    const char *name = wb_short_name(panel, row->series);
    if (!view.quantity->metered || !*row->meter || strcmp(row->meter, common_meter(panel)) == 0)
        return name;
    return wb_sprintf("%s (%s)", name, row->meter);
}

void wb_note_view(wb_chart *chart, const wb_panel *panel, wb_view view) {
    bool intervals = false;
    for (size_t i = 0; i < panel->points * panel->sweep->series.count; i++)
        intervals |= panel->cells[i] && wb_row_timed(panel->cells[i]) && !panel->cells[i]->guessed;
    if (view.quantity->has_interval && intervals)
        wb_chart_note(chart, wb_pools_seeds(panel->sweep)
                                 ? "Medians, with their spread over the seeds."
                                 : "Medians, with 95% intervals.");
    if (view.quantity->metered && strcmp(common_meter(panel), USUAL_METER) != 0)
        wb_chart_note(chart, wb_sprintf("Memory: %s.", common_meter(panel)));
    for (size_t i = 0;
         view.quantity != &wb_speedup && i < panel->points * panel->sweep->series.count; i++)
        if (fabs(wb_value_at(panel, view.quantity, i / panel->points, i % panel->points).value) >
            WB_LARGEST_DRAWN)
            wb_chart_note(chart, "Values beyond 1e100 are left out.");
    wb_note_names_and_origin(chart, panel);
}

bool wb_is_doubted(const wb_panel *panel, const wb_row *row) {
    return row && row->outcome == WB_UNVERIFIED && !*panel->sweep->imported;
}

void wb_plot_doubts(wb_chart *chart, wb_spots spots) {
    if (spots.count == 0)
        return;
    wb_chart_block(chart, "unverified points");
    for (size_t i = 0; i < spots.count; i++)
        wb_chart_point(chart, 2, (double[]){spots.items[i].x, spots.items[i].y});
    wb_chart_plot(chart, "with points " WB_UNVERIFIED_BOX);
    wb_chart_note(chart, "Boxed points are unverified.");
}
