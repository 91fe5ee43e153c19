/* A quantity for each row of a panel that has no curves. A row with no time shows its status in the
 * place of a bar, and an unverified one has a hollow bar. */
#include <math.h>
#include <string.h>

#include "plots/charts/kinds.h"
#include "plots/charts/rows.h"

typedef struct {
    const wb_panel *panel;
    wb_view view;
    wb_rows rows;
    bool any, cut;
} content;

static const char *status_text(const wb_row *row) {
    if (wb_row_timed(row))
        return "no value";
    if (row->outcome == WB_TOO_SLOW || row->outcome == WB_TOO_LARGE)
        return wb_sprintf("past the %s limit", wb_outcomes[row->outcome].skipped_for);
    return wb_outcomes[row->outcome].status;
}

/* A file's name speaks for itself. */
static const char *point_name(const wb_panel *panel, size_t point) {
    const bool file = panel->sweep->of_files && strcmp(panel->parameter, "input") == 0;
    return file ? panel->values[point] : wb_panel_point_name(panel, point);
}

static void add_bar(content *c, size_t series, size_t point, bool by_series) {
    const wb_row *row = wb_panel_cell(c->panel, series, point);
    if (!row)
        return;
    const wb_interval value = wb_view_at(c->panel, c->view, series, point);
    const bool doubted = wb_is_doubted(c->panel, row);
    const char *text = isnan(value.value)
                           ? status_text(row)
                           : wb_sprintf("%s%s", wb_amount_text(c->rows.unit, value.value),
                                        doubted ? " (unverified)" : "");
    WB_APPEND(c->rows.rows, ((wb_bar){by_series ? point_name(c->panel, point)
                                                : wb_row_name(c->panel, c->view, row),
                                      value, text, wb_series_style(c->panel, series), doubted}));
    c->any |= !isnan(value.value);
}

/* Options are compared within an algorithm, and algorithms within an instance. */
static void add_groups(content *c) {
    const wb_panel *panel = c->panel;
    const size_t series = panel->sweep->series.count;
    const bool by_series = panel->dimension != WB_NO_DIMENSION &&
                           (series == 1 || panel->sweep->dimensions.items[panel->dimension].option);
    const size_t groups = by_series ? series : panel->points,
                 members = by_series ? panel->points : series;
    for (size_t group = 0; group < groups && !c->cut; group++) {
        const char *heading = by_series ? wb_short_name(panel, group) : point_name(panel, group);
        if (*heading)
            WB_APPEND(c->rows.rows, ((wb_bar){heading, .value = {NAN, NAN, NAN}}));
        for (size_t i = 0; i < members && !(c->cut = c->rows.rows.count >= WB_MOST_BAR_LINES); i++)
            add_bar(c, by_series ? group : i, by_series ? i : group, by_series);
    }
}

static void draw(wb_chart *chart, wb_box room, const void *given) {
    const content *c = given;
    wb_draw_rows(chart, room, &c->rows);
    wb_note_view(chart, c->panel, c->view);
    if (c->cut)
        wb_chart_note(chart, "Only the first cases are shown.");
}

bool wb_fits_bars(const wb_panel *panel, size_t most_lines) {
    return panel->points * (panel->sweep->series.count + 1) <= most_lines;
}

void wb_add_bars(wb_frames *frames, const wb_panel *panel, wb_view view) {
    content *c = wb_keep(1, sizeof *c);
    const char *name = wb_view_name(panel, view);
    *c = (content){panel, view, .rows = {.unit = wb_view_unit(panel, view), .name = name}};
    add_groups(c);
    const char *title = *panel->parameter ? wb_sprintf("%s by %s", name, panel->parameter) : name;
    if (c->any)
        WB_APPEND(*frames,
                  ((wb_frame){draw, c, title, title,
                              wb_sprintf("The %s. %s is better.", title,
                                         view.quantity->higher_is_better ? "More" : "Less"),
                              .height = wb_rows_height(&c->rows)}));
}
