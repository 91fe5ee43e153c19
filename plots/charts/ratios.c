/* A forest plot: a line for each instance, with the new time over the old and its interval, around
 * a rule at 1. */
#include "plots/charts/ratios.h"

#include <math.h>

#include "core/params.h"
#include "plots/charts/gnuplot.h"
#include "plots/charts/rows.h"

static void draw(wb_chart *chart, wb_box room, const void *rows) {
    wb_draw_rows(chart, room, rows);
}

static const char *style_of(const char *verdict) {
    enum { BLUE = 0, RED = 1, OPEN_GREY = 21 }; /* looks */
    if (wb_lists_word("faster fewer", verdict))
        return wb_look_style(BLUE);
    return wb_lists_word("slower more", verdict) ? wb_look_style(RED) : wb_look_style(OPEN_GREY);
}

wb_status wb_draw_ratios(const char *folder, const char *title, bool counted,
                         const wb_ratio_point *points, size_t count, const char **path,
                         wb_error *error) {
    wb_rows rows = {.unit = WB_FACTORS,
                    .name = counted ? "new count over old (left is fewer)"
                                    : "new time over old (left is faster)",
                    .around_one = true};
    for (const wb_ratio_point *p = points; p < points + count; p++)
        WB_APPEND(rows.rows,
                  ((wb_bar){p->label, p->ratio, isnan(p->ratio.value) ? "no time" : p->verdict,
                            style_of(p->verdict), false}));
    wb_figure figure = {title,
                        counted
                            ? "instructions, as Valgrind counts them"
                            : "paired medians, with intervals that hold for all points together",
                        .sheet = {.style = WB_PAGE}};
    WB_APPEND(figure.frames, ((wb_frame){draw, &rows, .height = wb_rows_height(&rows)}));
    wb_charts charts;
    wb_ledger ledger = wb_ledger_open(folder);
    WB_TRY(wb_charts_open(&charts, &ledger, "", error));
    wb_charts_add(&charts, "compare", &figure);
    *path = wb_sprintf("%s/%s.svg", folder, charts.pictures.items[0].name);
    WB_TRY(wb_charts_render(&charts, "svg"));
    return wb_ledger_save(&ledger, error);
}
