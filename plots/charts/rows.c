#include "plots/charts/rows.h"

#include <math.h>

/* Past this ratio the shortest bar would be a sliver. */
static const double MOST_FOR_BARS = 40;

static const double NAME_SHARE = 0.42, GAP = 6;
static const double LEAST_WIDTH = 120, PADDING = 3, LARGEST_PADDING = 26;

double wb_rows_height(const wb_rows *rows) {
    enum { ROW = 19, AXIS = 40 };
    return (double)(AXIS + ROW * rows->rows.count);
}

static wb_axis axis_of(const wb_rows *rows) {
    wb_axis axis = {.unit = rows->unit};
    wb_axis_include(&axis, rows->around_one ? 1 : NAN);
    for (const wb_bar *row = rows->rows.items; row < rows->rows.items + rows->rows.count; row++) {
        wb_axis_include(&axis, row->value.low);
        wb_axis_include(&axis, row->value.value);
        wb_axis_include(&axis, row->value.high);
    }
    const bool dots = rows->around_one || (axis.least >= 0 && axis.least_positive > 0 &&
                                           axis.most > MOST_FOR_BARS * axis.least_positive);
    wb_axis_include(&axis, dots ? NAN : 0);
    wb_axis_settle(&axis, dots);
    return axis;
}

/* The y axis counts the chart's own units, so a row's middle is plotted as it is. */
static void plot_row(wb_chart *chart, const wb_axis *axis, const wb_bar *row, bool ruled,
                     double middle, double thickness) {
    const wb_interval v = {wb_axis_place(axis, row->value.value),
                           fmax(wb_axis_place(axis, row->value.low), axis->low),
                           fmin(wb_axis_place(axis, row->value.high), axis->high)};
    wb_chart_block(chart, wb_sprintf("%s: value, place, low, high", row->name));
    wb_chart_point(chart, 4, (double[]){v.value, middle, v.low, v.high});
    if (!axis->logarithmic)
        wb_chart_plot(
            chart,
            "using 1:2:(0):1:($2-%.1f):($2+%.1f) with boxxyerror %s dashtype solid fillstyle %s",
            thickness / 2, thickness / 2, row->style,
            row->hollow ? "empty border" : "solid 0.8 noborder");
    wb_chart_plot(chart, "using 3:2:($4-$3):(0) with vectors nohead %s",
                  axis->logarithmic ? wb_sprintf("%s dashtype solid", row->style) : WB_WHISKER);
    if (axis->logarithmic) {
        wb_chart_stroke(chart, (wb_spot){axis->start, middle},
                        (wb_spot){wb_axis_position(axis, v.low), middle},
                        "linecolor rgb '#bbbbbb' linewidth 0.8 dashtype (1, 2)");
        wb_chart_plot(chart, "using 1:2 with points %s linewidth 1.2 pointsize 1", row->style);
    }
    wb_chart_text(chart,
                  (wb_spot){wb_axis_position(axis, fmax(v.high, ruled ? 1 : 0)) + GAP + 2, middle},
                  (wb_pen){WB_TICK_SIZE, WB_BLACK, "left"}, row->text);
}

void wb_draw_rows(wb_chart *chart, wb_box room, const wb_rows *rows) {
    const size_t count = rows->rows.count;
    const double width = room.right - room.left, line = wb_line_height(WB_TICK_SIZE);
    const wb_strings over_names =
        wb_chart_wrap(chart, wb_given_or(chart->y_name, ""), WB_TEXT_SIZE, width);
    room.top = wb_chart_lines(chart, (wb_spot){room.left, room.top},
                              (wb_pen){WB_TEXT_SIZE, WB_BLACK, "left"}, &over_names);
    wb_strings *names = wb_keep(count, sizeof *names);
    double left = 0, right = 0, needed = 0;
    for (size_t i = 0; i < count; i++) {
        const wb_bar *row = &rows->rows.items[i];
        names[i] =
            wb_chart_wrap(chart, row->name, WB_TICK_SIZE, row->text ? NAME_SHARE * width : width);
        left = fmax(left, row->text ? wb_widest(&names[i], WB_TICK_SIZE) : 0);
        right = fmax(right, isnan(row->value.value) ? 0 : wb_text_extent(row->text, WB_TICK_SIZE));
        needed += line * (double)names[i].count;
    }
    wb_box area = {.left = room.left + left + 2 * GAP, .top = room.top};
    area.right = fmax(room.right - fmax(right + GAP, 4 * GAP), area.left + 1);
    const wb_strings name = wb_chart_wrap(chart, wb_given_or(chart->x_name, rows->name),
                                          WB_TEXT_SIZE, area.right - area.left);
    const double foot = WB_TICKS_HEIGHT + wb_line_height(WB_TEXT_SIZE) * (double)name.count;
    const double padding =
        fmin((room.bottom - foot - room.top - needed) / (double)count, LARGEST_PADDING);
    chart->cramped |= padding < PADDING;
    area.bottom = area.top + needed + fmax(padding, 0) * (double)count;
    wb_axis axis = axis_of(rows);
    wb_axis_lay_out(&axis, area.left, area.right);
    wb_chart_area(chart, area, LEAST_WIDTH, 0);
    wb_axis_write(chart, &axis, area.bottom);
    wb_chart_set(chart, "set yrange [%.1f:%.1f]; unset ytics; set border 1; set grid noxtics",
                 area.bottom, area.top);
    wb_chart_lines(chart, (wb_spot){(area.left + area.right) / 2, area.bottom + WB_TICKS_HEIGHT},
                   (wb_pen){WB_TEXT_SIZE, WB_BLACK, "center"}, &name);
    if (rows->around_one)
        wb_chart_set(chart, "set arrow from 1, graph 0 to 1, graph 1 nohead " WB_RULE);
    double top = area.top;
    for (size_t i = 0; i < count; i++) {
        const wb_bar *row = &rows->rows.items[i];
        const double height = line * (double)names[i].count, middle = top + (padding + height) / 2;
        wb_chart_lines(chart,
                       (wb_spot){row->text ? area.left - GAP : room.left, middle - height / 2},
                       row->text ? (wb_pen){WB_TICK_SIZE, WB_BLACK, "right"}
                                 : (wb_pen){WB_TICK_SIZE, WB_GREY, "left"},
                       &names[i]);
        if (!isnan(row->value.value))
            plot_row(chart, &axis, row, rows->around_one, middle, 0.72 * (line + padding));
        else if (row->text)
            wb_chart_text(chart, (wb_spot){area.left + 2, middle},
                          (wb_pen){WB_TICK_SIZE, WB_GREY, "left"}, row->text);
        top += padding + height;
    }
}
