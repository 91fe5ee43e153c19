/* Time against commits: a line for each of the largest few instances, and a flag on each commit at
 * which the time changed. The flags stand in rows of their own above the data. */
#include <math.h>

#include "plots/charts/graph.h"
#include "plots/charts/kinds.h"

enum { MOST_LINES = 4, LONGEST_SUBJECT = 60 };

static const wb_view TIME = {.quantity = &wb_time};

typedef struct {
    const wb_panel *panel;
    wb_commit_range range;
    size_t first_point, last_point;
    wb_changes changes;
    wb_graph graph;
} content;

static double pole_of(const content *c, const wb_graph *graph, size_t change) {
    return wb_axis_position(&graph->x, (double)(c->changes.items[change].series - c->range.first));
}

/* The first `rightward` flags point right, the earliest highest, and the others left, below those.
 * So no pole crosses a flag, if those that point left end before the last pole of the others. */
static double room_of_flag(const content *c, const wb_graph *graph, wb_box room, size_t rightward,
                           size_t change) {
    const double pole = pole_of(c, graph, change);
    if (change < rightward)
        return room.right - pole;
    return pole - (rightward > 0 ? pole_of(c, graph, rightward - 1) : graph->x.start);
}

static size_t count_rightward(const content *c, const wb_graph *graph, wb_box room) {
    size_t best = 0;
    double most = 0;
    for (size_t rightward = 0; rightward <= c->changes.count; rightward++) {
        double least = INFINITY;
        for (size_t i = 0; i < c->changes.count; i++)
            least = fmin(least, room_of_flag(c, graph, room, rightward, i));
        best = least > most ? rightward : best;
        most = fmax(most, least);
    }
    return best;
}

static double flag_height(void) {
    return wb_line_height(WB_TICK_SIZE) + wb_line_height(WB_SMALL_SIZE) + 3;
}

static void write_flags(wb_chart *chart, const content *c, const wb_graph *graph, wb_box room) {
    static const double GAP = 4;
    const size_t rightward = count_rightward(c, graph, room);
    for (size_t i = 0; i < c->changes.count; i++) {
        const wb_series *commit = wb_panel_series(c->panel, c->changes.items[i].series);
        const char *first = wb_first_suspect(c->panel, c->changes.items[i].before->series + 1,
                                             c->changes.items[i].series);
        const size_t row = i < rightward ? i : rightward + c->changes.count - 1 - i;
        const double pole = pole_of(c, graph, i),
                     width = room_of_flag(c, graph, room, rightward, i) - 2 * GAP,
                     top = room.top + flag_height() * (double)row;
        const char *side = i < rightward ? "left" : "right",
                   *change = wb_sprintf("%s%s%s: %s", first ? first : "", first ? " to " : "",
                                        commit->commit, wb_change_text(c->changes.items[i])),
                   *subject = commit->subject;
        for (size_t longest = LONGEST_SUBJECT;
             longest > 3 && wb_text_extent(subject, WB_SMALL_SIZE) > width; longest--)
            subject = wb_abridged(commit->subject, longest);
        chart->cramped |= wb_text_extent(change, WB_TICK_SIZE) > width;
        const wb_spot at = {pole + (i < rightward ? GAP : -GAP),
                            top + wb_line_height(WB_TICK_SIZE) / 2};
        wb_chart_stroke(chart, (wb_spot){pole, graph->y.start}, (wb_spot){pole, top}, WB_RULE);
        wb_chart_text(chart, at, (wb_pen){WB_TICK_SIZE, WB_BLACK, side}, change);
        wb_chart_text(chart, (wb_spot){at.x, at.y + wb_line_height(WB_TICK_SIZE)},
                      (wb_pen){WB_SMALL_SIZE, WB_GREY, side}, subject);
    }
}

/* The hashes stand upright, as many as have room. */
static void write_commit_axis(wb_chart *chart, const content *c, const wb_graph *graph) {
    const double pitch = wb_axis_position(&graph->x, 1) - wb_axis_position(&graph->x, 0);
    const size_t step = (size_t)ceil(wb_line_height(WB_TICK_SIZE) / pitch);
    for (size_t i = 0; i < c->range.count; i += step)
        wb_chart_set(
            chart,
            "set label %s at %zu, screen y(%.1f) right rotate by 90 font ',%d' textcolor " WB_BLACK,
            wb_gnuplot_text(wb_panel_series(c->panel, c->range.first + i)->commit), i,
            graph->y.start + WB_TICK_GAP, WB_SMALL_SIZE);
    wb_chart_set(chart, "set xrange [%g:%g]; set xtics 0, %zu format ''; set grid noxtics",
                 graph->x.low, graph->x.high, step);
}

static void plot_line(wb_chart *chart, const content *c, size_t point, wb_spots *doubts) {
    const char *style = wb_look_style(c->last_point - point);
    wb_chart_block(
        chart, wb_sprintf("%s: commit, median, low, high", wb_panel_point_name(c->panel, point)));
    for (size_t i = 0; i < c->range.count; i++) {
        const wb_interval y = wb_view_at(c->panel, TIME, c->range.first + i, point);
        wb_chart_point(chart, 4, (double[]){(double)i, y.value, y.low, y.high});
        if (wb_is_doubted(c->panel, wb_panel_cell(c->panel, c->range.first + i, point)))
            WB_APPEND(*doubts, ((wb_spot){(double)i, y.value}));
    }
    wb_chart_plot(chart, "using 1:3:(0):($4-$3) with vectors nohead %s linewidth 1 dashtype solid",
                  style);
    wb_chart_plot(chart, "using 1:2 with linespoints %s", style);
}

static void draw(wb_chart *chart, wb_box room, const void *given) {
    const content *c = given;
    wb_graph graph = c->graph;
    wb_box below_flags = room;
    wb_spots doubts = {0};
    wb_strings untimed = {0};
    below_flags.top += flag_height() * (double)c->changes.count;
    wb_graph_write(chart, below_flags, &graph);
    write_commit_axis(chart, c, &graph);
    write_flags(chart, c, &graph, room);
    for (size_t point = c->first_point; point <= c->last_point; point++)
        plot_line(chart, c, point, &doubts);
    for (size_t s = c->range.first; s < c->range.first + c->range.count; s++) {
        const wb_row *row = wb_panel_cell(c->panel, s, c->last_point);
        if (row && !wb_row_timed(row))
            WB_APPEND(untimed, wb_sprintf("%s (%s)", wb_panel_series(c->panel, s)->commit,
                                          wb_outcomes[row->outcome].status));
    }
    wb_note_view(chart, c->panel, TIME);
    wb_plot_doubts(chart, doubts);
    if (untimed.count > 0)
        wb_chart_note(chart, wb_sprintf("No time: %s.", wb_list_text(&untimed)));
}

static void add_line(content *c, size_t point) {
    wb_spot last = {NAN, NAN};
    for (size_t i = 0; i < c->range.count; i++) {
        const wb_interval y = wb_view_at(c->panel, TIME, c->range.first + i, point);
        const wb_spot here = {(double)i, y.value};
        if (isnan(y.value))
            continue;
        wb_axis_include(&c->graph.y, y.low);
        wb_axis_include(&c->graph.y, y.high);
        WB_APPEND(c->graph.strokes, ((wb_stroke){isnan(last.x) ? here : last, here}));
        last = here;
    }
    if (!isnan(last.x) && *c->panel->parameter)
        WB_APPEND(c->graph.tags, ((wb_tag){wb_panel_point_name(c->panel, point),
                                           wb_look_style(c->last_point - point), last, NULL}));
}

void wb_add_commits(wb_frames *frames, const wb_panel *panel, wb_commit_range range) {
    enum { USUAL_HEIGHT = 290 };
    const size_t last = wb_telling_point(panel, range);
    content *c = wb_keep(1, sizeof *c);
    *c = (content){
        panel,
        range,
        last + 1 - WB_MIN(last + 1, MOST_LINES),
        last,
        wb_find_changes(panel, range),
        .graph = {.y = {.unit = WB_SECONDS}, .x_name = "commit, oldest first", .y_name = "time"}};
    for (size_t i = 0; i < range.count; i++) {
        wb_axis_include(&c->graph.x, (double)i);
        c->graph.x_depth =
            fmax(c->graph.x_depth,
                 2 * WB_TICK_GAP + wb_text_extent(wb_panel_series(panel, range.first + i)->commit,
                                                  WB_SMALL_SIZE));
    }
    for (size_t point = c->first_point; point <= last; point++)
        add_line(c, point);
    if (c->graph.y.count == 0)
        return;
    wb_axis_settle(&c->graph.x, false);
    wb_axis_settle(&c->graph.y, true);
    WB_APPEND(
        *frames,
        ((wb_frame){draw, c, "commits", wb_sprintf("time of %s", range.name),
                    "The time at each commit. Lower is better, and a flag marks a clear change.",
                    .height = USUAL_HEIGHT + flag_height() * (double)c->changes.count}));
}
