/* A quantity against a swept number: a curve for each algorithm, broken where it has no time. A
 * dagger and the notes tell why one ends early, so an algorithm that gave up never looks like one
 * that was not run. */
#include <math.h>

#include "plots/analysis/fit.h"
#include "plots/charts/graph.h"
#include "plots/charts/kinds.h"

enum { MOST_POINTS = 200, MOST_CURVES = 24 };

/* The least distance from one marker of a curve to the next. */
static const double MARKER_PITCH = 11;

typedef struct {
    const wb_panel *panel;
    size_t series;
    const char *style;
} curve;

typedef struct {
    const wb_panel *panel;
    wb_view view;
    WB_ARRAY(curve) curves;
    wb_graph graph;
    wb_spots crossovers;
    const char *crossover_style;
    wb_strings notes;
} content;

/* A power is straight on log-log scales, and an exponential on a linear x. That is chosen if an
 * exponential has a good part of such an axis to itself. */
static bool wants_log_x(const wb_panel *panel, const wb_axis *x) {
    static const double NARROW = 4, NARROW_FROM_ZERO = 16, GOOD_PART = 0.3;
    if (x->least < 0 || x->most <= (x->least == 0 ? NARROW_FROM_ZERO : NARROW) * x->least_positive)
        return false;
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_fit fit = wb_fit_series(panel, s);
        if (fit.model == WB_EXPONENTIAL && fit.to - x->least > GOOD_PART * (x->most - x->least))
            return false;
    }
    return true;
}

/* Returns whether it has any value. */
static bool add_curve(content *c, curve line, const char *suffix) {
    const wb_panel *panel = line.panel;
    wb_graph *graph = &c->graph;
    wb_spot last = {NAN, NAN};
    size_t end = 0;
    for (size_t point = 0; point < panel->points; point++) {
        const wb_interval y = wb_view_at(panel, c->view, line.series, point);
        const wb_spot here = {panel->x[point], y.value};
        if (isnan(y.value))
            continue;
        wb_axis_include(&graph->x, here.x);
        wb_axis_include(&graph->y, y.low);
        wb_axis_include(&graph->y, y.high);
        WB_APPEND(graph->strokes, ((wb_stroke){{here.x, y.low}, {here.x, y.high}}));
        if (end > 0 && end == point)
            WB_APPEND(graph->strokes, ((wb_stroke){last, here}));
        last = here;
        end = point + 1;
    }
    if (end == 0)
        return false;
    const wb_row *after = end < panel->points ? wb_panel_cell(panel, line.series, end) : NULL;
    const bool stopped = after && wb_outcomes[after->outcome].at_limit;
    if (stopped)
        wb_strings_intern(&c->notes, "† Hit a limit after its last point.");
    const char *name = wb_row_name(panel, c->view, wb_panel_cell(panel, line.series, end - 1));
    WB_APPEND(graph->tags, ((wb_tag){wb_sprintf("%s%s%s", name, suffix, stopped ? "\u00a0†" : ""),
                                     wb_series_style(panel, line.series), last, line.style}));
    WB_APPEND(c->curves, line);
    return true;
}

static void note_names(content *c, const char *opening, const wb_strings *names) {
    enum { LONGEST = 200 };
    if (names->count > 0)
        wb_strings_intern(
            &c->notes, wb_sprintf("%s: %s.", opening, wb_abridged(wb_list_text(names), LONGEST)));
}

static void add_curves(content *c, const wb_panel *panel, const char *suffix, const char *dashes) {
    const size_t count = panel->sweep->series.count;
    wb_strings failed = {0}, limited = {0}, absent = {0};
    for (size_t i = 0; i < WB_MIN(count, MOST_CURVES); i++) {
        const size_t s = wb_spread_index(i, MOST_CURVES, count);
        const wb_series *series = wb_panel_series(panel, s);
        const char *style =
            wb_sprintf("%s%s", wb_series_style(panel, s),
                       series->kind == WB_SERIES_AUTO ? " dashtype (1, 3)" : dashes);
        bool fails = false, at_limit = false;
        for (size_t point = 0; point < panel->points; point++) {
            const wb_row *row = wb_panel_cell(panel, s, point);
            fails |= row && wb_outcomes[row->outcome].failed;
            at_limit |= row && wb_outcomes[row->outcome].at_limit;
        }
        const bool drawn = add_curve(c, (curve){panel, s, style}, suffix);
        wb_strings *list = fails                                              ? &failed
                           : at_limit && wb_panel_timed_points(panel, s) == 0 ? &limited
                                                                              : &absent;
        if (fails || !drawn)
            WB_APPEND(*list, wb_short_name(panel, s));
    }
    note_names(c, "No time where it was wrong or crashed", &failed);
    note_names(c, "Past a limit throughout", &limited);
    note_names(c,
               c->view.quantity->sampled ? wb_sprintf("No %s", c->view.quantity->name)
                                         : "Nothing to show",
               &absent);
    if (count > MOST_CURVES)
        wb_strings_intern(
            &c->notes, wb_sprintf("Only %d of the %zu algorithms are shown.", MOST_CURVES, count));
}

/* The height at which the curves meet, in a view of their speed. */
static double height_at(const content *c, const wb_panel *panel, const wb_crossover *crossover) {
    if (c->view.quantity == &wb_time)
        return fmin(crossover->seconds, c->graph.y.high);
    wb_axis x = c->graph.x;
    x.end = 1; /* it is not laid out yet */
    size_t after = 1;
    while (after + 1 < panel->points && panel->x[after] < crossover->at.value)
        after++;
    const double from = wb_axis_position(&x, panel->x[after - 1]),
                 to = wb_axis_position(&x, panel->x[after]),
                 share = (wb_axis_position(&x, crossover->at.value) - from) / (to - from);
    const double low = wb_view_at(panel, c->view, crossover->faster_above, after - 1).value,
                 high = wb_view_at(panel, c->view, crossover->faster_above, after).value;
    return fmin(low * pow(high / low, share), c->graph.y.high);
}

static const char *crossover_text(const wb_panel *panel, const wb_crossover *crossover) {
    bool exact = false;
    const double value = wb_crossover_value(panel, crossover, &exact);
    if (exact || !wb_is_vague(crossover))
        return wb_sprintf("from %s %s %s", panel->parameter, exact ? "=" : "≈",
                          wb_number_text(value));
    return wb_sprintf("between %s = %s and %s", panel->parameter,
                      wb_number_text(crossover->last_below),
                      wb_number_text(crossover->first_above));
}

/* Only changes of leader are marked; crossovers.csv has them all. Where the leader never changes,
 * that among the plain algorithms may. */
static void add_crossovers(content *c, const wb_panel *panel) {
    for (wb_among among = WB_AMONG_ALL; among <= WB_AMONG_PLAIN && c->crossovers.count == 0;
         among++) {
        const wb_leads leads = wb_find_leads(panel, among);
        for (const wb_lead *lead = leads.items; lead < leads.items + leads.count; lead++) {
            if (!lead->crossed)
                continue;

            const wb_spot at = {lead->crossover.at.value, height_at(c, panel, &lead->crossover)},
                          foot = {at.x, c->graph.y.low};
            WB_APPEND(c->crossovers, at);
            c->crossover_style = among == WB_AMONG_ALL ? WB_RULE : WB_RULE " dashtype (1, 3)";
            WB_APPEND(c->graph.strokes, ((wb_stroke){foot, at}));
            WB_APPEND(c->graph.tags,
                      ((wb_tag){crossover_text(panel, &lead->crossover), NULL, foot, NULL}));
            wb_strings_intern(&c->notes,
                              among == WB_AMONG_ALL
                                  ? "Dashed vertical: the lead changes."
                                  : "Dotted vertical: the best plain algorithm changes.");
        }
    }
}

static void plot_curve(wb_chart *chart, const content *c, const wb_graph *graph, curve line,
                       wb_spots *doubts) {
    const wb_panel *panel = line.panel;
    wb_chart_block(chart, wb_sprintf("%s: %s, value, low, high, marked",
                                     wb_panel_series(panel, line.series)->name, panel->parameter));
    bool *marked = wb_keep(panel->points, sizeof *marked), joined = false;
    wb_spot latest = {INFINITY, INFINITY};
    for (size_t point = panel->points;
         point-- > 0;) { /* backwards, so that each end has its marker */
        const double y = wb_view_at(panel, c->view, line.series, point).value;
        const wb_spot at = {wb_axis_position(&graph->x, panel->x[point]),
                            wb_axis_position(&graph->y, y)};
        marked[point] =
            !isnan(y) && (!joined || hypot(at.x - latest.x, at.y - latest.y) >= MARKER_PITCH);
        latest = marked[point] ? at : latest;
        joined = !isnan(y);
    }
    for (size_t point = 0; point < panel->points; point++) {
        const wb_interval y = wb_view_at(panel, c->view, line.series, point);
        const wb_spot at = {wb_axis_place(&graph->x, panel->x[point]),
                            wb_axis_place(&graph->y, y.value)};
        wb_chart_point(chart, 5, (double[]){at.x, at.y, y.low, y.high, marked[point] ? at.y : NAN});
        if (!isnan(y.value) && wb_is_doubted(panel, wb_panel_cell(panel, line.series, point)))
            WB_APPEND(*doubts, at);
    }
    if (c->view.quantity->has_interval && wb_pools_seeds(panel->sweep))
        wb_chart_plot(chart,
                      "using 1:3:4 with filledcurves %s fillstyle transparent solid 0.18 noborder",
                      line.style);
    else if (c->view.quantity->has_interval)
        wb_chart_plot(chart,
                      "using 1:3:(0):($4-$3) with vectors nohead %s linewidth 1 dashtype solid",
                      wb_series_style(panel, line.series));
    wb_chart_plot(chart, "using 1:2 with lines %s", line.style);
    wb_chart_plot(chart, "using 1:5 with points %s linewidth 1.2", line.style);
}

static void draw(wb_chart *chart, wb_box room, const void *given) {
    const content *c = given;
    wb_graph graph = c->graph;
    wb_spots doubts = {0};
    wb_graph_write(chart, room, &graph);
    for (const wb_spot *at = c->crossovers.items; at < c->crossovers.items + c->crossovers.count;
         at++)
        wb_chart_set(chart, "set arrow from %.10e, graph 0 to %.10e, %.10e nohead %s",
                     wb_axis_place(&graph.x, at->x), wb_axis_place(&graph.x, at->x), at->y,
                     c->crossover_style);
    for (size_t i = 0; i < c->curves.count; i++)
        plot_curve(chart, c, &graph, c->curves.items[i], &doubts);
    wb_note_view(chart, c->panel, c->view);
    wb_plot_doubts(chart, doubts);
    for (size_t i = 0; i < c->notes.count; i++)
        wb_chart_note(chart, c->notes.items[i]);
}

static const wb_panel *thinned(const wb_panel *panel) {
    wb_panel *thin = wb_keep(1, sizeof *thin);
    *thin = wb_panel_thinned(panel, MOST_POINTS);
    return thin;
}

static content *content_of(const wb_panel *panel, wb_view view) {
    content *c = wb_keep(1, sizeof *c);
    *c = (content){thinned(panel), view,
                   .graph = {.y = {.unit = wb_view_unit(panel, view)},
                             .x_name = panel->parameter,
                             .y_name = wb_view_name(panel, view)}};
    if (view.shared)
        c->graph.y = *view.shared;
    if (c->panel->points < panel->points)
        WB_APPEND(c->notes,
                  wb_sprintf("%zu of the %zu points are shown.", c->panel->points, panel->points));
    return c;
}

/* False if there is nothing to draw. */
static bool settle(content *c) {
    if (c->curves.count == 0)
        return false;
    wb_axis_settle(&c->graph.x, wants_log_x(c->panel, &c->graph.x));
    wb_axis_settle(&c->graph.y, wb_axis_wants_log(&c->graph.y));
    return true;
}

static double height_for(const content *c) {
    enum { ENTRY = 15, AROUND = 70, USUAL_ENTRIES = 14 };
    return c->curves.count > USUAL_ENTRIES ? (double)(AROUND + ENTRY * c->curves.count) : 0;
}

void wb_add_curves(wb_frames *frames, const wb_panel *panel, wb_view view) {
    content *c = content_of(panel, view);
    add_curves(c, c->panel, "", "");
    if (!settle(c))
        return;
    if (view.quantity->has_interval && view.quantity != &wb_speedup)
        add_crossovers(c, panel);
    const char *title = wb_sprintf(view.quantity == &wb_speedup ? "%s, by %s" : "%s against %s",
                                   c->graph.y_name, panel->parameter);
    WB_APPEND(*frames, ((wb_frame){draw, c, view.quantity->word, title,
                                   wb_sprintf("The %s. %s is better.", title,
                                              view.quantity->higher_is_better ? "Higher" : "Lower"),
                                   .height = height_for(c)}));
}

void wb_add_timers(wb_frames *frames, const wb_panel *inside, const wb_panel *whole) {
    content *c = content_of(inside, wb_view_of(&wb_time));
    add_curves(c, c->panel, "", " dashtype solid");
    add_curves(c, thinned(whole), ", whole process", " dashtype (4, 3)");
    if (settle(c))
        WB_APPEND(*frames,
                  ((wb_frame){draw, c, "timers", "time of the call and of the whole process",
                              "Google Benchmark's time of the solve alone, and hyperfine's of the "
                              "whole process with its start-up and parsing.",
                              .height = height_for(c)}));
}
