/* One quantity against another on one instance, with the Pareto front: the algorithms that no other
 * beats in both. Meters count different things, so a front of memory joins only rows with the first
 * one's meter. */
#include <math.h>
#include <string.h>

#include "plots/analysis/tradeoffs.h"
#include "plots/charts/graph.h"
#include "plots/charts/kinds.h"

enum { MOST_ROWS = 60 };
static const double ROOM_FOR_LABELS = 0.07;

typedef struct {
    const wb_panel *panel;
    size_t point;
    wb_view x, y;
    wb_series_list series; /* in the order of the graph's tags */
    wb_spots front;        /* its corners */
    wb_graph graph;
} content;

static const wb_row *row_of(const content *c, size_t i) {
    return wb_panel_cell(c->panel, c->series.items[i], c->point);
}

static bool comes_first(const content *c, wb_spot a, wb_spot b) {
    return wb_is_preferred(c->x.quantity, a.x, b.x) ||
           (a.x == b.x && wb_is_preferred(c->y.quantity, a.y, b.y));
}

/* The best across, of those that are better upward than `last`, which may be null. */
static const wb_spot *next_on_front(const content *c, const wb_spot *last) {
    const bool metered = c->x.quantity->metered || c->y.quantity->metered;
    const wb_spot *found = NULL;
    for (size_t i = 0; i < c->series.count; i++) {
        const wb_spot *at = &c->graph.tags.items[i].at;
        if ((!last || wb_is_preferred(c->y.quantity, at->y, last->y)) &&
            (!metered || strcmp(row_of(c, i)->meter, row_of(c, 0)->meter) == 0) &&
            (!found || comes_first(c, *at, *found)))
            found = at;
    }
    return found;
}

static void add_front(content *c) {
    for (const wb_spot *last = NULL, *next; (next = next_on_front(c, last)); last = next) {
        if (last)
            WB_APPEND(c->front, ((wb_spot){next->x, last->y}));
        WB_APPEND(c->front, *next);
    }
    for (size_t i = 1; i < c->front.count; i++)
        WB_APPEND(c->graph.strokes, ((wb_stroke){c->front.items[i - 1], c->front.items[i]}));
}

/* For the comments of its data. */
static const char *column_name(const wb_axis *axis, const char *name) {
    return axis->unit == WB_BYTES ? "bytes" : axis->unit == WB_SECONDS ? "seconds" : name;
}

static wb_spot place_of(const wb_graph *graph, wb_spot at) {
    return (wb_spot){wb_axis_place(&graph->x, at.x), wb_axis_place(&graph->y, at.y)};
}

static void draw(wb_chart *chart, wb_box room, const void *given) {
    const content *c = given;
    wb_graph graph = c->graph;
    wb_spots doubts = {0};
    const char *columns = wb_sprintf("%s, %s", column_name(&graph.x, graph.x_name),
                                     column_name(&graph.y, graph.y_name));
    wb_graph_write(chart, room, &graph);
    wb_chart_block(chart, wb_sprintf("the Pareto front: %s", columns));
    for (size_t i = 0; i < c->front.count; i++) {
        const wb_spot at = place_of(&graph, c->front.items[i]);
        wb_chart_point(chart, 2, (double[]){at.x, at.y});
    }
    wb_chart_plot(chart, "with lines " WB_RULE);
    for (size_t i = 0; i < c->series.count; i++) {
        const wb_tag *tag = &c->graph.tags.items[i];
        const wb_spot at = place_of(&graph, tag->at);
        wb_chart_block(chart, wb_sprintf("%s: %s", tag->text, columns));
        wb_chart_point(chart, 2, (double[]){at.x, at.y});
        wb_chart_plot(chart, "with points %s linewidth 1.2 pointsize 1", tag->style);
        if (wb_is_doubted(c->panel, row_of(c, i)))
            WB_APPEND(doubts, at);
    }
    if (c->front.count > 1)
        wb_chart_note(chart, "The dashed line joins those that none beats in both.");
    for (size_t i = 0; i < 2; i++) { /* it draws no intervals */
        wb_quantity bare = *(i ? c->y : c->x).quantity;
        bare.has_interval = false;
        wb_note_view(chart, c->panel, wb_view_of(&bare));
    }
    wb_plot_doubts(chart, doubts);
}

static void add_tag(content *c, size_t i) {
    const size_t series = c->series.items[i];
    const wb_spot at = {wb_view_at(c->panel, c->x, series, c->point).value,
                        wb_view_at(c->panel, c->y, series, c->point).value};
    wb_axis_include(&c->graph.x, at.x);
    wb_axis_include(&c->graph.y, at.y);
    WB_APPEND(c->graph.strokes, ((wb_stroke){at, at}));
    WB_APPEND(c->graph.tags,
              ((wb_tag){wb_row_name(c->panel, c->y.quantity->metered ? c->y : c->x, row_of(c, i)),
                        wb_series_style(c->panel, series), at, NULL}));
}

void wb_add_tradeoff(wb_frames *frames, const wb_panel *panel, const wb_quantity *upward,
                     const wb_quantity *across) {
    const wb_view x = wb_view_of(across), y = wb_view_of(upward);
    content *c = wb_keep(1, sizeof *c);
    *c = (content){panel, wb_tradeoff_point(panel, upward, across), x, y,
                   .graph = {{.unit = wb_view_unit(panel, x)},
                             {.unit = wb_view_unit(panel, y)},
                             wb_view_name(panel, x),
                             wb_view_name(panel, y),
                             .scattered = true}};
    c->series = wb_series_with(panel, c->point, upward, across);
    if (c->series.count < 2 || c->series.count > MOST_ROWS)
        return;
    for (size_t i = 0; i < c->series.count; i++)
        add_tag(c, i);
    wb_axis_settle(&c->graph.x, wb_axis_wants_log(&c->graph.x));
    wb_axis_settle(&c->graph.y, wb_axis_wants_log(&c->graph.y));
    for (size_t i = 0; i < 2 && !across->metered; i++) /* a front of scores ends in two corners */
        wb_axis_widen(i ? &c->graph.y : &c->graph.x, ROOM_FOR_LABELS);
    add_front(c);
    const char *title = wb_sprintf("%s against %s", c->graph.y_name,
                                   across == &wb_peak_memory ? across->word : c->graph.x_name);
    WB_APPEND(
        *frames,
        ((wb_frame){draw, c, across->metered ? "tradeoff" : wb_sprintf("tradeoff %s", across->word),
                    title, .point = wb_panel_point_name(panel, c->point),
                    .caption = wb_sprintf("The %s. The %s %s is best.", title,
                                          upward->higher_is_better ? "upper" : "lower",
                                          across->higher_is_better ? "right" : "left")}));
}
