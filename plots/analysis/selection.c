#include "plots/analysis/selection.h"

#include <stdlib.h>
#include <string.h>

#include "core/number.h"

/* With all of them, however near one is, as they are the user's own and few. */
static wb_status find(const char *what, const char *word, const wb_strings *names, size_t *place,
                      wb_error *error) {
    enum { LONGEST_LIST = 800 }; /* bytes, within a message */
    *place = wb_strings_find(names, word);
    if (*place < names->count)
        return WB_OK;
    wb_error_set(error, "unknown %s '%.100s'; there %s", what, word,
                 names->count == 0   ? "is none"
                 : names->count == 1 ? "is only"
                                     : "are");
    size_t listed = 0;
    for (; listed < names->count && strlen(error->text) < LONGEST_LIST; listed++)
        wb_error_append(error, "%s %.150s", listed ? "," : "", names->items[listed]);
    if (listed < names->count)
        wb_error_append(error, ", and %zu more", names->count - listed);
    return WB_BAD_INPUT;
}

wb_status wb_find_sweep(const wb_dataset *data, const char *name, const wb_sweep_data **sweep,
                        wb_error *error) {
    wb_strings names = {0};
    size_t place = 0;
    for (size_t i = 0; i < data->sweeps.count; i++)
        WB_APPEND(names, data->sweeps.items[i].name);
    WB_TRY(find("sweep", name, &names, &place, error));
    *sweep = &data->sweeps.items[place];
    return WB_OK;
}

wb_strings wb_series_names(const wb_sweep_data *sweep) {
    wb_strings names = {0};
    for (size_t s = 0; s < sweep->series.count; s++)
        WB_APPEND(names, sweep->series.items[s].name);
    return names;
}

wb_status wb_keep_series(wb_sweep_data *sweep, const wb_strings *names, wb_error *error) {
    const wb_sweep_data all = *sweep;
    const wb_strings known = wb_series_names(&all);
    size_t *moved_to = wb_keep(known.count, sizeof *moved_to);
    for (size_t i = 0, place = 0; i < names->count; i++)
        WB_TRY(find("algorithm", names->items[i], &known, &place, error));
    sweep->series.items = NULL;
    sweep->rows.items = NULL;
    sweep->series.count = sweep->rows.count = 0;
    for (size_t s = 0; s < known.count; s++) {
        moved_to[s] =
            wb_strings_find(names, known.items[s]) < names->count ? sweep->series.count : SIZE_MAX;
        if (moved_to[s] != SIZE_MAX)
            WB_APPEND(sweep->series, all.series.items[s]);
    }
    for (size_t i = 0; i < all.rows.count; i++) {
        wb_row row = all.rows.items[i];
        row.series = moved_to[row.series];
        if (row.series != SIZE_MAX)
            WB_APPEND(sweep->rows, row);
    }
    return WB_OK;
}

wb_status wb_rename_series(wb_sweep_data *sweep, const wb_strings *names, const wb_strings *labels,
                           wb_error *error) {
    const wb_sweep_data all = *sweep;
    wb_strings used = {0};
    sweep->series.items = NULL;
    sweep->rows.items = NULL;
    sweep->series.count = sweep->rows.count = 0;
    for (size_t s = 0; s < all.series.count; s++) {
        wb_series series = all.series.items[s];
        const size_t place = wb_strings_find(names, series.name);
        series.name = place < names->count ? labels->items[place] : series.name;
        if (wb_strings_intern(&used, series.name) < s)
            return WB_FAIL(error, WB_BAD_INPUT, "--algo gives two algorithms the name '%.100s'",
                           series.name);
        WB_APPEND(sweep->series, series);
    }
    for (size_t i = 0; i < all.rows.count; i++) {
        wb_row row = all.rows.items[i];
        const size_t place = wb_strings_find(names, row.code);
        row.code = place < names->count ? labels->items[place] : row.code;
        WB_APPEND(sweep->rows, row);
    }
    return WB_OK;
}

/* As results.csv has it: 1e6 is 1000000. */
static const char *respelt(bool numeric, const char *value) {
    wb_i128 integer = 0;
    double real = 0;
    if (numeric && wb_parse_signed(value, &integer) == WB_NUMBER_OK)
        return wb_sprintf("%s", wb_digits_label(integer).text);
    return numeric && wb_parse_real(value, &real) ? wb_sprintf("%.12g", real) : value;
}

wb_status wb_keep_value(wb_sweep_data *sweep, const char *dimension, const char *value,
                        wb_error *error) {
    const wb_sweep_data all = *sweep;
    wb_strings names = {0};
    size_t d = 0, place = 0;
    for (const wb_assignment *held = all.fixed.items; held < all.fixed.items + all.fixed.count;
         held++)
        if (strcmp(held->name, dimension) == 0)
            return find(wb_sprintf("value of %s", dimension), respelt(!held->verbatim, value),
                        &(wb_strings){(const char *[]){held->value}, 1}, &place, error);
    for (size_t i = 0; i < all.dimensions.count; i++)
        WB_APPEND(names, all.dimensions.items[i].name);
    WB_TRY(find("swept parameter", dimension, &names, &d, error));
    const wb_dimension *chosen = &all.dimensions.items[d];
    WB_TRY(find(wb_sprintf("value of %s", dimension), respelt(chosen->numeric, value),
                &chosen->values, &place, error));
    sweep->rows.items = NULL;
    sweep->rows.count = 0;
    for (size_t i = 0; i < all.rows.count; i++)
        if (all.rows.items[i].places[d] == place)
            WB_APPEND(sweep->rows, all.rows.items[i]);
    wb_fix_dimension(sweep, d, chosen->values.items[place]);
    return WB_OK;
}
