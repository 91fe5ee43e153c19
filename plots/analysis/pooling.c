#include "plots/analysis/pooling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/record/totals.h"
#include "plots/analysis/panel.h"

static int gravity(const wb_row *row) {
    const wb_outcome_traits *traits = &wb_outcomes[row->outcome];
    return traits->failed ? 3 : !traits->valid ? 2 : row->outcome != WB_VERIFIED;
}

/* False if no seed has a row. */
static bool pool(const wb_panel *seeds, size_t series, wb_row *pooled) {
    const wb_row *const *rows = &seeds->cells[series * seeds->points], *gravest = NULL;
    for (size_t i = 0; i < seeds->points; i++)
        if (rows[i] && (!gravest || gravity(rows[i]) > gravity(gravest)))
            gravest = rows[i];
    if (!gravest)
        return false;
    *pooled = *gravest;
    pooled->seeds = rows;
    pooled->seed_count = seeds->points;
    if (!wb_row_timed(pooled))
        return true;
    double *medians = wb_resize(NULL, seeds->points, sizeof *medians);
    wb_fact_list facts = {0};
    size_t count = 0;
    for (size_t i = 0; i < seeds->points; i++) {
        if (!rows[i])
            continue;
        medians[count++] = rows[i]->seconds.value;
        WB_APPEND(facts, wb_row_facts(rows[i]));
        if (strcmp(rows[i]->code, pooled->code) != 0)
            pooled->code = wb_panel_series(seeds, series)->name;
    }
    pooled->seconds.value = wb_median(medians, count);
    pooled->seconds.low = medians[0];
    pooled->seconds.high = medians[count - 1];
    pooled->amounts = wb_amounts_over_seeds(facts);
    pooled->guessed = false;
    free(medians);
    return true;
}

static const char *seeds_text(const wb_dimension *seeds) {
    enum { MOST_LISTED = 4 };
    const size_t count = seeds->values.count;
    const char *first = seeds->values.items[0], *last = seeds->values.items[count - 1];
    if (seeds->whole && strtold(last, NULL) - strtold(first, NULL) == count - 1)
        return wb_sprintf("%s..%s", first, last);
    wb_buffer list = {0};
    for (size_t i = 0; i < count; i++)
        if (i + 1 < MOST_LISTED || i + 1 == count)
            wb_buffer_printf(&list, "%s%s",
                             i == 0            ? ""
                             : i < MOST_LISTED ? ","
                                               : ",...,",
                             seeds->values.items[i]);
    return wb_buffer_keep(&list);
}

static void pool_seeds(wb_sweep_data *sweep, size_t dimension) {
    wb_sweep_data *unpooled = wb_keep(1, sizeof *unpooled);
    *unpooled = *sweep;
    const wb_panels panels = wb_slice(unpooled, dimension);
    sweep->unpooled = unpooled;
    sweep->rows.items = NULL;
    sweep->rows.count = 0;
    for (size_t p = 0; p < panels.count; p++)
        for (size_t s = 0; s < sweep->series.count; s++) {
            wb_row row;
            if (pool(&panels.items[p], s, &row))
                WB_APPEND(sweep->rows, row);
        }
    wb_fix_dimension(sweep, dimension, seeds_text(&sweep->dimensions.items[dimension]));
}

/* Adds the total of one series over the files that count, if it has a row for each. */
static void add_total(const wb_panel *files, size_t series, const bool *counts, wb_fact_list all,
                      wb_sweep_data *sweep) {
    const wb_row *gravest = NULL;
    wb_fact_list facts = {0};
    for (size_t i = 0; i < files->points; i++) {
        const wb_row *row = wb_panel_cell(files, series, i);
        if (!row)
            return;
        if (!counts[row->places[files->dimension]])
            continue;
        gravest = !gravest || gravity(row) > gravity(gravest) ? row : gravest;
        WB_APPEND(facts, wb_row_facts(row));
    }
    if (!gravest)
        return;
    wb_row total = *gravest;
    if (wb_row_timed(&total)) {
        const wb_facts sum = wb_total_of(facts, all);
        total.seconds = sum.seconds;
        total.amounts = sum.amounts;
        total.start_up_seconds = 0;
    }
    WB_APPEND(sweep->rows, total);
}

/* `totals` still has the dimension of the files. */
static const wb_sweep_data *with_total(const wb_sweep_data *files, const wb_sweep_data *totals,
                                       size_t dimension, const char *label) {
    wb_sweep_data *both = wb_keep(1, sizeof *both);
    *both = *files;
    both->rows.items = NULL;
    both->dimensions.items = NULL;
    both->rows.count = both->dimensions.count = 0;
    const wb_strings names = files->dimensions.items[dimension].values;
    wb_dimension longer = files->dimensions.items[dimension];
    longer.values = (wb_strings){0};
    for (size_t i = 0; i <= names.count; i++)
        WB_APPEND(longer.values, i < names.count ? names.items[i] : label);
    for (size_t d = 0; d < files->dimensions.count; d++)
        WB_APPEND(both->dimensions, d == dimension ? longer : files->dimensions.items[d]);
    for (size_t i = 0; i < files->rows.count; i++)
        WB_APPEND(both->rows, files->rows.items[i]);
    for (size_t i = 0; i < totals->rows.count; i++) {
        wb_row row = totals->rows.items[i];
        const size_t bytes = files->dimensions.count * sizeof *row.places;
        row.places = memcpy(wb_keep(1, bytes), row.places, bytes);
        row.places[dimension] = names.count;
        WB_APPEND(both->rows, row);
    }
    return both;
}

static void pool_files(wb_sweep_data *sweep, size_t dimension) {
    const size_t files = sweep->dimensions.items[dimension].values.count;
    bool *counts = wb_keep(files, sizeof *counts);
    size_t counted = 0;
    wb_fact_list all = {0};
    for (const wb_row *row = sweep->rows.items; row < sweep->rows.items + sweep->rows.count; row++)
        if (wb_row_timed(row)) {
            counted += !counts[row->places[dimension]];
            counts[row->places[dimension]] = true;
            WB_APPEND(all, wb_row_facts(row));
        }
    if (counted == 0)
        return;
    wb_sweep_data *unpooled = wb_keep(1, sizeof *unpooled);
    *unpooled = *sweep;
    const wb_panels panels = wb_slice(unpooled, dimension);
    sweep->rows.items = NULL;
    sweep->rows.count = 0;
    for (size_t i = 0; i < panels.count * sweep->series.count; i++)
        add_total(&panels.items[i / sweep->series.count], i % sweep->series.count, counts, all,
                  sweep);
    const char *label = wb_total_label(counted, files);
    sweep->unpooled = unpooled;
    sweep->by_file = with_total(unpooled, sweep, dimension, label);
    wb_fix_dimension(sweep, dimension, label);
}

wb_status wb_load_pooled(const char *folder, wb_dataset *data, wb_error *error) {
    WB_TRY(wb_dataset_load(folder, data, error));
    for (wb_sweep_data *sweep = data->sweeps.items; sweep < data->sweeps.items + data->sweeps.count;
         sweep++)
        for (size_t d = 0; d < sweep->dimensions.count; d++) {
            const wb_dimension *each = &sweep->dimensions.items[d];
            if (each->values.count > 1 &&
                strcmp(each->name, sweep->of_files ? "input" : "seed") == 0)
                (sweep->of_files ? pool_files : pool_seeds)(sweep, d);
        }
    return WB_OK;
}
