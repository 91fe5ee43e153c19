/* A line that reaches the right edge is named in a column there, with its marker. Any other tag
 * tries the places around its point, and that of a lone point those further off, with a line to it.
 * If none is free it goes into the chart's legend, since anywhere else in the frame it would seem
 * to tell a value. So do all names, if they would fill the column. */
#include "plots/charts/graph.h"

#include <math.h>
#include <stdlib.h>

static const double CLEARANCE = 5; /* around a label: a marker's radius, and a little */
static const double COLUMN_SHARE = 0.34, LEAST_COLUMN = 95;
static const double LEADER = 16,
                    MARKER_ROOM = 9; /* from the edge to a marker, and on to its text */
static const double HEADROOM = 8;    /* between the name of the y axis and the data */
static const double LEAST_WIDTH = 150, LEAST_HEIGHT = 110;

/* The last few percent of the x axis: its margin, and a little. */
static const double EDGE_SHARE = 0.94;

typedef struct {
    const wb_tag *tag;
    wb_spot at; /* in the chart */
    bool in_column, placed;
    bool tethered; /* it stands off, and a line joins it to its point */
    wb_strings lines;
    wb_box box;
} label;

typedef struct {
    wb_graph *graph;
    wb_box area;
    label *labels;
} layout;

static wb_spot position_of(const wb_graph *graph, wb_spot value) {
    return (wb_spot){wb_axis_position(&graph->x, value.x), wb_axis_position(&graph->y, value.y)};
}

static wb_box widened(wb_box box, double by) {
    return (wb_box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static bool overlap(wb_box a, wb_box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* Their bounds meet, and the box's corners are not all on one side of the line. */
static bool crosses(wb_spot a, wb_spot b, wb_box box) {
    if (!overlap(box, (wb_box){fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)}))
        return false;
    const wb_spot centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    return 2 * fabs((b.x - a.x) * (centre.y - a.y) - (b.y - a.y) * (centre.x - a.x)) <=
           fabs(b.x - a.x) * (box.bottom - box.top) + fabs(b.y - a.y) * (box.right - box.left);
}

static double distance(wb_spot from, wb_box to) {
    return hypot(fmax(fmax(to.left - from.x, from.x - to.right), 0),
                 fmax(fmax(to.top - from.y, from.y - to.bottom), 0));
}

/* It must also be nearer to its own point than to any other tag's, or grey print would not tell. */
static bool is_free(const layout *l, const label *own, wb_box box) {
    const wb_graph *graph = l->graph;
    bool free = box.left > l->area.left + 2 && box.right < l->area.right &&
                box.top > l->area.top - HEADROOM && box.bottom < l->area.bottom;
    for (const label *other = l->labels; free && other < l->labels + graph->tags.count; other++)
        free = other == own || !((other->placed && overlap(widened(box, 2), other->box)) ||
                                 (own->tag->style && other->tag->style && !own->tethered &&
                                  distance(other->at, box) <= distance(own->at, box)));
    for (size_t i = 0; free && i < graph->strokes.count; i++)
        free =
            !crosses(position_of(graph, graph->strokes.items[i].from),
                     position_of(graph, graph->strokes.items[i].to), widened(box, CLEARANCE - 1));
    return free;
}

static wb_spot nearest_in(wb_box box, wb_spot to) {
    return (wb_spot){fmin(fmax(to.x, box.left), box.right), fmin(fmax(to.y, box.top), box.bottom)};
}

/* Tethers pass no other point or label, and labels cover no tether. */
static bool is_untangled(const layout *l, const label *own) {
    const wb_spot end = nearest_in(own->box, own->at);
    for (const label *other = l->labels; other < l->labels + l->graph->tags.count; other++) {
        const wb_box marker =
            widened((wb_box){other->at.x, other->at.y, other->at.x, other->at.y}, CLEARANCE - 1);
        if (other != own && own->tethered &&
            ((other->placed && crosses(own->at, end, other->box)) ||
             (distance(own->at, marker) > 0 && crosses(own->at, end, marker))))
            return false;
        if (other != own && other->placed && other->tethered &&
            crosses(other->at, nearest_in(other->box, other->at), own->box))
            return false;
    }
    return true;
}

static bool place_beside(const layout *l, label *each) {
    enum { NEAREST_TETHER = 3, FURTHEST_TETHER = 10, FURTHEST_REMARK = 3 };
    static const wb_spot SIDES[] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1},
                                    {-1, 0}, {1, 1},  {0, 1},  {-1, 1}};
    const wb_spot half = {wb_text_extent(each->tag->text, WB_TICK_SIZE) / 2,
                          wb_line_height(WB_TICK_SIZE) / 2 - 1};
    /* A name that stood further off could have another line between it and its own. */
    const int usual = each->tag->style ? 1 : FURTHEST_REMARK;
    for (int step = each->tethered ? NEAREST_TETHER : 1;
         step <= (each->tethered ? FURTHEST_TETHER : usual); step++)
        for (const wb_spot *side = SIDES; side < SIDES + WB_COUNT(SIDES); side++) {
            const double gap = step * CLEARANCE + (side->x != 0 && side->y != 0 ? 0 : 2);
            const wb_spot centre = {each->at.x + side->x * (half.x + gap),
                                    each->at.y + side->y * (half.y + gap)};
            each->box = (wb_box){centre.x - half.x, centre.y - half.y, centre.x + half.x,
                                 centre.y + half.y};
            if (is_free(l, each, each->box) && is_untangled(l, each))
                return true;
        }
    return false;
}

static void mark_edges(layout *l) {
    const wb_axis *x = &l->graph->x;
    for (label *each = l->labels; each < l->labels + l->graph->tags.count; each++)
        each->in_column =
            each->tag->style && !l->graph->scattered &&
            wb_axis_position(x, each->tag->at.x) - x->start > EDGE_SHARE * (x->end - x->start);
}

/* Remarks go last, as they matter least. */
static void place_labels(wb_chart *chart, layout *l) {
    label *const end = l->labels + l->graph->tags.count;
    for (label *each = l->labels; each < end; each++)
        each->at = position_of(l->graph, each->tag->at);
    for (label *each = l->labels; each < end; each++)
        each->placed = each->tag->style && !each->in_column && place_beside(l, each);
    for (label *each = l->labels; each < end; each++) {
        const wb_tag *tag = each->tag;
        if (each->in_column || each->placed)
            continue;
        each->tethered = l->graph->scattered;
        each->placed = (each->tethered || !tag->style) && place_beside(l, each);
        if (!each->placed && tag->style)
            wb_chart_key(chart, (wb_legend_key){tag->text, tag->style, tag->line});
        else if (!each->placed)
            wb_chart_note(chart, wb_sprintf("(%s.)", tag->text));
    }
}

static double widest_column(wb_box room) {
    return fmax(COLUMN_SHARE * (room.right - room.left), LEAST_COLUMN);
}

/* Names may take a second line in the column, if they are few and the frame is wide. */
static void move_to_legend_if_long(wb_chart *chart, wb_box room, wb_graph *graph) {
    enum { WIDE = 480, FEW_LINES = 10 };
    const wb_graph all = *graph;
    size_t lines = 0;
    for (size_t i = 0; i < all.tags.count; i++)
        lines += all.tags.items[i].style
                     ? wb_wrap(all.tags.items[i].text, WB_TICK_SIZE, widest_column(room)).count
                     : 1;
    if (lines == all.tags.count || (room.right - room.left >= WIDE && lines <= FEW_LINES))
        return;
    graph->tags.items = NULL;
    graph->tags.count = 0;
    for (const wb_tag *tag = all.tags.items; tag < all.tags.items + all.tags.count; tag++)
        if (tag->style)
            wb_chart_key(chart, (wb_legend_key){tag->text, tag->style, tag->line});
        else
            WB_APPEND(graph->tags, *tag);
}

static double column_width(wb_chart *chart, wb_box room, const layout *l) {
    double width = 0;
    for (label *each = l->labels; each < l->labels + l->graph->tags.count; each++)
        if (each->in_column) {
            each->lines = wb_chart_wrap(chart, each->tag->text, WB_TICK_SIZE, widest_column(room));
            width = fmax(width, LEADER + MARKER_ROOM + wb_widest(&each->lines, WB_TICK_SIZE));
        }
    return width;
}

static int by_height(const void *a, const void *b) {
    const label *x = a, *y = b;
    if (x->in_column != y->in_column)
        return x->in_column ? -1 : 1;
    return x->at.y != y->at.y ? (x->at.y < y->at.y ? -1 : 1)
                              : (x->tag > y->tag) - (x->tag < y->tag);
}

static double height_of(const label *each) {
    return wb_line_height(WB_TICK_SIZE) * (double)each->lines.count +
           (each->lines.count > 1 ? 4 : 0.5);
}

/* Each as near to its line's end as the others allow, in the least squares: isotonic regression of
 * the wanted tops less the heights above, by its max-min formula. */
static void stack(wb_chart *chart, const layout *l, size_t count) {
    const double half_line = wb_line_height(WB_TICK_SIZE) / 2, top = l->area.top - half_line;
    double *wanted = wb_keep(count, sizeof *wanted), total = 0;
    for (size_t i = 0; i < count; i++) {
        wanted[i] = l->labels[i].at.y - half_line - total;
        l->labels[i].box.top = total;
        total += height_of(&l->labels[i]);
    }
    const double lowest = l->area.bottom + half_line - total;
    chart->cramped |= lowest < top;
    double shift = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double least = INFINITY, sum = 0;
        for (size_t j = i; j < count; j++)
            least = fmin(least, (sum += wanted[j]) / (double)(j - i + 1));
        shift = fmax(shift, least);
        l->labels[i].box.top += fmax(fmin(shift, lowest), top);
    }
}

static void write_labels(wb_chart *chart, const layout *l) {
    const size_t count = l->graph->tags.count;
    size_t in_column = 0;
    qsort(l->labels, count, sizeof *l->labels, by_height);
    while (in_column < count && l->labels[in_column].in_column)
        in_column++;
    stack(chart, l, in_column);
    for (const label *each = l->labels; each < l->labels + count; each++) {
        const char *style = each->tag->style;
        const wb_pen pen = {WB_TICK_SIZE, style ? style : WB_GREY,
                            each->placed ? "center" : "left"};
        if (each->placed)
            wb_chart_text(chart,
                          (wb_spot){(each->box.left + each->box.right) / 2,
                                    (each->box.top + each->box.bottom) / 2},
                          pen, each->tag->text);
        if (each->placed && each->tethered)
            wb_chart_stroke(chart, each->at, nearest_in(each->box, each->at),
                            wb_sprintf("%s linewidth 0.6 dashtype solid", style));
        if (!each->in_column)
            continue;
        const wb_spot marker = {l->area.right + LEADER,
                                each->box.top + wb_line_height(WB_TICK_SIZE) / 2};
        wb_chart_stroke(chart, each->at, (wb_spot){marker.x - CLEARANCE, marker.y},
                        wb_sprintf("%s linewidth 0.6 dashtype (1, 2)", style));
        wb_chart_marker(chart, marker, style);
        wb_chart_lines(chart, (wb_spot){marker.x + MARKER_ROOM, each->box.top}, pen, &each->lines);
    }
}

void wb_graph_write(wb_chart *chart, wb_box room, wb_graph *graph) {
    static const double OVERHANG = 24; /* of a tick's label, past the end of its axis */
    const double width = room.right - room.left;
    const wb_strings y_name = wb_chart_wrap(chart, wb_given_or(chart->y_name, graph->y_name),
                                            WB_TEXT_SIZE, width),
                     x_name = wb_chart_wrap(chart, wb_given_or(chart->x_name, graph->x_name),
                                            WB_TEXT_SIZE, fmax(LEAST_WIDTH, width / 2));
    const double depth = graph->x_depth > 0 ? graph->x_depth : WB_TICKS_HEIGHT,
                 x_name_top = room.bottom - wb_line_height(WB_TEXT_SIZE) * (double)x_name.count;
    move_to_legend_if_long(chart, room, graph);
    layout l = {graph, .labels = wb_keep(graph->tags.count, sizeof(label))};
    for (size_t i = 0; i < graph->tags.count; i++)
        l.labels[i].tag = &graph->tags.items[i];
    l.area.top = wb_chart_lines(chart, (wb_spot){room.left, room.top},
                                (wb_pen){WB_TEXT_SIZE, WB_BLACK, "left"}, &y_name) +
                 HEADROOM;
    l.area.bottom = fmax(x_name_top - depth, l.area.top + 1);
    wb_axis_lay_out(&graph->y, l.area.bottom, l.area.top);
    l.area.left = room.left + fmax(wb_axis_breadth(&graph->y) + WB_TICK_GAP, OVERHANG);
    wb_axis_lay_out(&graph->x, l.area.left,
                    l.area.left + width); /* for now, to tell where lines end */
    mark_edges(&l);
    l.area.right =
        fmax(room.right - fmax(column_width(chart, room, &l), OVERHANG), l.area.left + 1);
    wb_axis_lay_out(&graph->x, l.area.left, l.area.right);
    place_labels(chart, &l);
    wb_chart_area(chart, l.area, LEAST_WIDTH, LEAST_HEIGHT);
    wb_axis_write(chart, &graph->y, l.area.left);
    if (graph->x_depth == 0)
        wb_axis_write(chart, &graph->x, l.area.bottom);
    wb_chart_lines(chart, (wb_spot){(l.area.left + l.area.right) / 2, x_name_top},
                   (wb_pen){WB_TEXT_SIZE, WB_BLACK, "center"}, &x_name);
    write_labels(chart, &l);
}
