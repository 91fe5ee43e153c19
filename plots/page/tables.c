/* A panel gives a table of times and one of growth laws. The whole folder gives the lists of timed
 * and of untimed cases, and its machines. */
#include "plots/page/tables.h"

#include <math.h>
#include <string.h>

#include "core/number.h"
#include "plots/analysis/fit.h"
#include "plots/analysis/ranking.h"

/* A reader takes in no more, and the CSV files have the rest. */
enum { MOST_POINTS = 60, MOST_LINES = 5000 };

static void add_text(wb_line *line, const char *text) {
    WB_APPEND(*line, ((wb_entry){text, false, NAN}));
}

static void add_number(wb_line *line, wb_label label, double value) {
    WB_APPEND(*line, ((wb_entry){isnan(value) ? "" : wb_sprintf("%s", label.text), false, value}));
}

/* `headings` has a bar between each two. */
static wb_table table_with(const char *caption, const char *headings) {
    wb_table table = {.caption = caption};
    char *rest = wb_sprintf("%s", headings);
    for (const char *heading; (heading = strsep(&rest, "|"));)
        WB_APPEND(table.headings, heading);
    return table;
}

static const char *with_key(const char *caption, const wb_panel *panel) {
    const char *key = wb_readable_text(panel->key);
    return *key ? wb_sprintf("%s, with %s", caption, key) : caption;
}

static const char *time_text(const wb_sweep_data *sweep, const wb_row *row) {
    if (!row)
        return "";
    const wb_outcome_traits *traits = &wb_outcomes[row->outcome];
    if (!traits->valid)
        return *traits->skipped_for ? "-" : traits->status;
    return wb_sprintf("%s%s", wb_seconds_label(row->seconds.value).text,
                      row->outcome == WB_VERIFIED || *sweep->imported ? "" : "?");
}

static wb_table times_table(const wb_panel *whole) {
    const wb_panel thin = wb_panel_thinned(whole, MOST_POINTS), *panel = &thin;
    const wb_sweep_data *sweep = panel->sweep;
    const char *part = thin.points < whole->points
                           ? wb_sprintf(" at %zu of %zu points", thin.points, whole->points)
                           : "";
    wb_table table = {
        .caption = with_key(
            wb_sprintf("Median times%s%s", *sweep->imported ? " (unverified)" : "", part), panel),
        .numeric = true};
    WB_APPEND(table.headings, panel->parameter);
    for (size_t s = 0; s < sweep->series.count; s++)
        WB_APPEND(table.headings, sweep->series.items[s].name);
    for (size_t point = 0; point < panel->points; point++) {
        const wb_winner winner = wb_winner_at(panel, point, WB_AMONG_ALL);
        wb_line line = {0};
        add_text(&line, wb_panel_point_value(panel, point));
        for (size_t s = 0; s < sweep->series.count; s++) {
            const wb_row *row = wb_panel_cell(panel, s, point);
            const bool wins = row && row == winner.row && winner.clear;
            WB_APPEND(line, ((wb_entry){time_text(sweep, row), wins, NAN}));
        }
        WB_APPEND(table.lines, line);
    }
    return table;
}

static bool states_costs(const wb_sweep_data *sweep) {
    for (size_t s = 0; s < sweep->series.count; s++)
        if (*sweep->series.items[s].time || *sweep->series.items[s].space)
            return true;
    return false;
}

/* It has no lines if no curve is long enough for a law. */
static wb_table growth_table(const wb_panel *panel) {
    const bool stated = states_costs(panel->sweep);
    bool any = false;
    wb_table table =
        table_with(with_key(wb_sprintf("Growth with %s", panel->parameter), panel),
                   stated ? "algorithm|measured|stated time|stated space" : "algorithm|measured");
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_series *series = wb_panel_series(panel, s);
        if (series->kind == WB_SERIES_AUTO || wb_panel_timed_points(panel, s) == 0)
            continue;
        const wb_fit fit = wb_fit_series(panel, s);
        any |= fit.model != WB_TOO_FEW;
        wb_line line = {0};
        add_text(&line, series->name);
        add_text(&line, wb_fit_text(fit, panel->parameter));
        if (stated) {
            add_text(&line, series->time);
            add_text(&line, series->space);
        }
        WB_APPEND(table.lines, line);
    }
    table.lines.count = any ? table.lines.count : 0;
    return table;
}

wb_tables wb_panel_tables(wb_panels panels) {
    wb_tables tables = {0};
    for (size_t i = 0; i < panels.count; i++) {
        const wb_panel *panel = &panels.items[i];
        if (wb_panel_timed_series(panel) == 0)
            continue;
        WB_APPEND(tables, times_table(panel));
        const wb_table growth = wb_panel_has_growth(panel) ? growth_table(panel) : (wb_table){0};
        if (growth.lines.count > 0)
            WB_APPEND(tables, growth);
    }
    return tables;
}

static const char *label_of(const wb_sweep_data *sweep, const wb_row *row) {
    return wb_readable_text(wb_row_key(sweep, row));
}

/* Of a solver or of the problem, and not merely a limit. */
static bool is_fault(const wb_row *row) {
    return wb_outcomes[row->outcome].failed || row->outcome == WB_PROBLEM_FAULT;
}

/* A solver's failures stand alone. Other cases get one line for each algorithm and outcome. */
static void add_untimed(wb_table *table, const wb_sweep_data *sweep, bool faults) {
    size_t *counts = wb_keep(sweep->series.count * WB_OUTCOMES, sizeof *counts);
    const wb_row *const end = sweep->rows.items + sweep->rows.count;
    for (const wb_row *row = sweep->rows.items; row < end; row++)
        counts[row->series * WB_OUTCOMES + row->outcome]++;
    for (const wb_row *row = sweep->rows.items; row < end && table->lines.count < MOST_LINES;
         row++) {
        size_t *count = &counts[row->series * WB_OUTCOMES + row->outcome];
        if (wb_row_timed(row) || *count == 0 || is_fault(row) != faults)
            continue;
        const size_t more = wb_outcomes[row->outcome].failed ? 0 : *count - 1;
        *count -= more + 1;
        wb_line line = {0};
        add_text(&line, sweep->name);
        add_text(&line, sweep->series.items[row->series].name);
        WB_APPEND(line, ((wb_entry){wb_outcomes[row->outcome].status, faults, NAN}));
        add_text(&line, more ? wb_sprintf("%s, and %zu more", label_of(sweep, row), more)
                             : label_of(sweep, row));
        add_text(&line, row->note);
        WB_APPEND(table->lines, line);
    }
}

static wb_table with_honest_caption(wb_table table) {
    if (table.lines.count == MOST_LINES)
        table.caption = wb_sprintf("%s, up to the first %d", table.caption, MOST_LINES);
    return table;
}

wb_table wb_untimed_table(const wb_dataset *data) {
    wb_table table =
        table_with("Cases without a time", "sweep|algorithm|status|where|reason, for the first");
    for (size_t s = 0; s < data->sweeps.count; s++)
        add_untimed(&table, wb_all_cases(&data->sweeps.items[s]), true);
    for (size_t s = 0; s < data->sweeps.count; s++)
        add_untimed(&table, wb_all_cases(&data->sweeps.items[s]), false);
    return with_honest_caption(table);
}

wb_table wb_cases_table(const wb_dataset *data) {
    wb_table table =
        table_with("Every timed case",
                   "sweep|instance|algorithm|median|low|high|peak memory|meter|verified by|note");
    for (size_t s = 0; s < data->sweeps.count; s++)
        for (size_t i = 0;
             i < wb_all_cases(&data->sweeps.items[s])->rows.count && table.lines.count < MOST_LINES;
             i++) {
            const wb_sweep_data *sweep = wb_all_cases(&data->sweeps.items[s]);
            const wb_row *row = &sweep->rows.items[i];
            if (!wb_row_timed(row))
                continue;
            wb_line line = {0};
            add_text(&line, sweep->name);
            WB_APPEND(line, ((wb_entry){label_of(sweep, row), false, (double)table.lines.count}));
            add_text(&line, sweep->series.items[row->series].name);
            add_number(&line, wb_seconds_label(row->seconds.value), row->seconds.value);
            add_number(&line, wb_seconds_label(row->seconds.low),
                       row->guessed ? NAN : row->seconds.low);
            add_number(&line, wb_seconds_label(row->seconds.high),
                       row->guessed ? NAN : row->seconds.high);
            add_number(&line, wb_bytes_label(row->peak_bytes), row->peak_bytes);
            add_text(&line, row->meter);
            add_text(&line, row->outcome == WB_VERIFIED
                                ? wb_csv_cell(&data->results, row->csv_row, "verified_by")
                                : "unverified");
            add_text(&line, row->note);
            WB_APPEND(table.lines, line);
        }
    return with_honest_caption(table);
}

/* Those that are not "", between commas. */
static const char *known_parts(const char *const *parts, size_t count) {
    wb_buffer out = {0};
    for (size_t i = 0; i < count; i++)
        wb_buffer_printf(&out, "%s%s", out.length > 0 && *parts[i] ? ", " : "", parts[i]);
    return wb_buffer_keep(&out);
}

static const char *tools_of(const json_t *machine) {
    wb_buffer tools = {0};
    size_t i = 0;
    const json_t *tool = NULL;
    json_array_foreach(json_object_get(machine, "tools"), i, tool) {
        wb_buffer_printf(&tools, "%s%s", i ? ", " : "",
                         json_is_string(tool) ? json_string_value(tool) : "");
    }
    return wb_buffer_keep(&tools);
}

wb_table wb_machines_table(const wb_dataset *data) {
    wb_table table = table_with("Where it ran", "machine|hardware|build|tools|started");
    size_t i = 0;
    const json_t *machine = NULL;
    json_array_foreach(json_object_get(data->manifest, "machines"), i, machine) {
        const json_int_t cores = json_integer_value(json_object_get(machine, "cores"));
        const double memory = json_number_value(json_object_get(machine, "memory_bytes"));
        wb_line line = {0};
        add_text(&line, wb_json_get(machine, "name"));
        const char *version = wb_json_get(machine, "version");
        const char *hardware[] = {cores > 0 ? wb_sprintf("%lld cores", cores) : "",
                                  wb_json_get(machine, "isa"),
                                  memory > 0 ? wb_sprintf("%s", wb_bytes_label(memory).text) : "",
                                  wb_json_get(machine, "system")};
        const char *build[] = {
            *version ? wb_sprintf("walkbench %s (%s)", version, wb_json_get(machine, "commit"))
                     : "",
            wb_json_get(machine, "compiler"), wb_json_get(machine, "flags")};
        add_text(&line, known_parts(hardware, WB_COUNT(hardware)));
        add_text(&line, known_parts(build, WB_COUNT(build)));
        add_text(&line, tools_of(machine));
        add_text(&line, wb_json_get(machine, "started"));
        WB_APPEND(table.lines, line);
    }
    return table;
}
