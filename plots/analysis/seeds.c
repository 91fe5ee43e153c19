#include "plots/analysis/seeds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    size_t count = 0;
    for (size_t i = 0; i < seeds->points; i++) {
        if (!rows[i])
            continue;
        medians[count++] = rows[i]->seconds.value;
        pooled->peak_bytes = fmax(pooled->peak_bytes, rows[i]->peak_bytes);
        if (strcmp(rows[i]->code, pooled->code) != 0)
            pooled->code = wb_panel_series(seeds, series)->name;
    }
    pooled->seconds.value = wb_median(medians, count);
    pooled->seconds.low = medians[0];
    pooled->seconds.high = medians[count - 1];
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

static void pool_sweep(wb_sweep_data *sweep, size_t dimension) {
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

wb_status wb_load_pooled(const char *folder, wb_dataset *data, wb_error *error) {
    WB_TRY(wb_dataset_load(folder, data, error));
    for (wb_sweep_data *sweep = data->sweeps.items; sweep < data->sweeps.items + data->sweeps.count;
         sweep++)
        for (size_t d = 0; d < sweep->dimensions.count; d++)
            if (strcmp(sweep->dimensions.items[d].name, "seed") == 0 &&
                sweep->dimensions.items[d].values.count > 1)
                pool_sweep(sweep, d);
    return WB_OK;
}
