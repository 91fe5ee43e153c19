/* The page shows a few panels and the changes of leader. These files hold everything: each sweep is
 * sliced along each swept number, with a fit for every curve and the crossovers of every pair. */
#include "plots/analysis/export.h"

#include "bench/record/writer.h"
#include "plots/analysis/fit.h"
#include "plots/analysis/ranking.h"
#include "plots/analysis/values.h"

static void start_row(wb_buffer *out, const wb_panel *panel) {
    wb_csv_text(out, panel->sweep->name);
    wb_csv_text(out, panel->sweep->problem);
    wb_csv_text(out, wb_exact_text(panel->fixed));
}

static void add_fits(wb_buffer *out, const wb_panel *panel) {
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_fit fit = wb_fit_series(panel, s);
        if (fit.model == WB_TOO_FEW)
            continue;
        start_row(out, panel);
        wb_csv_text(out, wb_panel_series(panel, s)->name);
        wb_csv_text(out, panel->parameter);
        wb_csv_text(out, wb_model_names[fit.model]);
        wb_csv_number(out, fit.value);
        wb_csv_number(out, fit.error);
        wb_csv_text(out, fit.good ? "good" : "rough");
        wb_csv_number(out, fit.from);
        wb_csv_number(out, fit.to);
        wb_csv_end(out);
    }
}

static void add_crossovers(wb_buffer *out, const wb_panel *panel) {
    wb_crossovers found = {0};
    wb_series_list timed = {0};
    for (size_t s = 0; s < panel->sweep->series.count; s++)
        if (wb_panel_timed_points(panel, s) > 0)
            WB_APPEND(timed, s);
    for (size_t a = 0; a < timed.count; a++)
        for (size_t b = a + 1; b < timed.count; b++)
            wb_find_crossovers(panel, timed.items[a], timed.items[b], &found);
    for (size_t i = 0; i < found.count; i++) {
        const wb_crossover *crossover = &found.items[i];
        start_row(out, panel);
        wb_csv_text(out, panel->parameter);
        wb_csv_text(out, wb_panel_series(panel, crossover->faster_below)->name);
        wb_csv_text(out, wb_panel_series(panel, crossover->faster_above)->name);
        wb_csv_number(out, crossover->at.value);
        wb_csv_number(out, crossover->at.low);
        wb_csv_number(out, crossover->at.high);
        wb_csv_end(out);
    }
}

static void add_sweep(wb_buffer *fits, wb_buffer *crossovers, const wb_sweep_data *sweep) {
    for (size_t d = 0; d < sweep->dimensions.count; d++) {
        const wb_kept mark = wb_keep_mark();
        const wb_panels panels = wb_slice_lines(sweep, d);
        for (size_t i = 0; i < panels.count; i++) {
            if (wb_panel_has_growth(&panels.items[i]))
                add_fits(fits, &panels.items[i]);
            if (wb_panel_has_curves(&panels.items[i]))
                add_crossovers(crossovers, &panels.items[i]);
        }
        wb_keep_release(mark);
    }
}

/* The quantities that get a column in totals.csv. There are none without a sweep over files. */
static wb_quantities columns_of_totals(const wb_dataset *data) {
    wb_strings headings = {0};
    wb_quantities found = {0};
    for (size_t s = 0; s < data->sweeps.count; s++) {
        const wb_quantities all = data->sweeps.items[s].by_file
                                      ? wb_all_quantities(data->sweeps.items[s].scores)
                                      : (wb_quantities){0};
        for (size_t i = 0; i < all.count; i++)
            if (all.items[i]->column &&
                wb_strings_intern(&headings, all.items[i]->column) == found.count)
                WB_APPEND(found, all.items[i]);
    }
    return found;
}

static void add_totals(wb_buffer *out, const wb_panel *panel, wb_quantities columns) {
    for (size_t s = 0; s < panel->sweep->series.count; s++) {
        const wb_row *row = wb_panel_cell(panel, s, 0);
        const wb_interval seconds = wb_value_at(panel, &wb_time, s, 0);
        if (!row)
            continue;
        start_row(out, panel);
        wb_csv_text(out, wb_panel_series(panel, s)->name);
        wb_csv_text(out, wb_outcomes[row->outcome].status);
        wb_csv_number(out, seconds.value);
        wb_csv_number(out, seconds.low);
        wb_csv_number(out, seconds.high);
        for (size_t i = 0; i < columns.count; i++)
            wb_write_amount(out, columns.items[i],
                            wb_value_at(panel, columns.items[i], s, 0).value);
        wb_csv_end(out);
    }
}

static wb_status write_totals(const wb_dataset *data, wb_ledger *ledger, wb_error *error) {
    const wb_quantities columns = columns_of_totals(data);
    if (columns.count == 0)
        return WB_OK;
    wb_buffer out = {0};
    wb_csv_names(&out, "sweep problem fixed algorithm status median_s low_s high_s");
    for (size_t i = 0; i < columns.count; i++)
        wb_csv_text(&out, columns.items[i]->column);
    wb_csv_end(&out);
    for (const wb_sweep_data *sweep = data->sweeps.items;
         sweep < data->sweeps.items + data->sweeps.count; sweep++) {
        const wb_panels panels = sweep->by_file ? wb_slice(sweep, WB_NO_DIMENSION) : (wb_panels){0};
        for (size_t i = 0; i < panels.count; i++)
            add_totals(&out, &panels.items[i], columns);
    }
    const wb_status status = wb_ledger_write(ledger, "totals.csv", out.bytes, out.length, error);
    wb_buffer_free(&out);
    return status;
}

wb_status wb_write_analysis(const wb_dataset *data, wb_ledger *ledger, wb_error *error) {
    wb_buffer fits = {0}, crossovers = {0};
    wb_csv_names(&fits,
                 "sweep problem fixed algorithm parameter model value error quality from to");
    wb_csv_end(&fits);
    wb_csv_names(&crossovers,
                 "sweep problem fixed parameter faster_below faster_above at low high");
    wb_csv_end(&crossovers);
    for (size_t s = 0; s < data->sweeps.count; s++)
        add_sweep(&fits, &crossovers, &data->sweeps.items[s]);
    wb_status status = wb_ledger_write(ledger, "fits.csv", fits.bytes, fits.length, error);
    if (status == WB_OK)
        status =
            wb_ledger_write(ledger, "crossovers.csv", crossovers.bytes, crossovers.length, error);
    wb_buffer_free(&fits);
    wb_buffer_free(&crossovers);
    return status == WB_OK ? write_totals(data, ledger, error) : status;
}
