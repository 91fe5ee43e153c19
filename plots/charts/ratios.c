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

static wb_bar bar_of(const wb_ratio_point *point, const wb_criterion *criterion) {
    enum { BLUE = 0, RED = 1, OPEN_GREY = 21 };
    static const size_t LOOKS[] = {[WB_UNCLEAR] = OPEN_GREY, [WB_FASTER] = BLUE, [WB_SLOWER] = RED};
    const wb_effect *effect = point->effect;
    if (!effect)
        return (wb_bar){point->label, wb_exactly(NAN), "no time", wb_look_style(OPEN_GREY), false};
    return (wb_bar){point->label, effect->ratio, criterion->verdicts[effect->verdict],
                    wb_look_style(LOOKS[effect->verdict]), false};
}

wb_status wb_draw_ratios(const char *folder, const char *title, const wb_criterion *criterion,
                         const wb_ratio_point *points, size_t count, const char **path,
                         wb_error *error) {
    wb_rows rows = {.unit = WB_FACTORS, .name = criterion->ratio, .around_one = true};
    for (const wb_ratio_point *p = points; p < points + count; p++)
        WB_APPEND(rows.rows, bar_of(p, criterion));
    wb_figure figure = {title, criterion->basis, .sheet = {.style = WB_PAGE}};
    WB_APPEND(figure.frames, ((wb_frame){draw, &rows, .height = wb_rows_height(&rows)}));
    wb_charts charts;
    wb_ledger ledger = wb_ledger_open(folder);
    WB_TRY(wb_charts_open(&charts, &ledger, "", error));
    wb_charts_add(&charts, "compare", &figure);
    *path = wb_sprintf("%s/%s.svg", folder, charts.pictures.items[0].name);
    WB_TRY(wb_charts_render(&charts, "svg"));
    return wb_ledger_save(&ledger, error);
}
