#include "bench/record/totals.h"

#include <math.h>
#include <stdlib.h>

bool wb_is_added_up(const wb_quantity *quantity, wb_fact_list sweep) {
    for (size_t i = 0; i < sweep.count && quantity->over_files == WB_SUM_OR_MEAN; i++) {
        const double value = wb_amount_of(sweep.items[i].amounts, quantity);
        if (value > floor(value))
            return false;
    }
    return quantity->over_files == WB_SUM || quantity->over_files == WB_SUM_OR_MEAN;
}

/* An empty file has no weight, so a mean can do without it. */
static double mean_by_work(wb_fact_list all, const wb_quantity *quantity) {
    double sum = 0, weights = 0;
    for (size_t i = 0; i < all.count; i++) {
        const double work = wb_amount_of(all.items[i].amounts, &wb_work);
        sum += work > 0 ? work * wb_amount_of(all.items[i].amounts, quantity) : 0;
        weights += work > 0 ? work : 0;
    }
    return sum / weights;
}

static double combine(wb_fact_list all, const wb_quantity *quantity, wb_combination how) {
    if (how == WB_SUM_OR_MEAN)
        return mean_by_work(all, quantity);
    double *values = wb_resize(NULL, all.count, sizeof *values);
    double sum = 0, most = -INFINITY;
    for (size_t i = 0; i < all.count; i++) {
        values[i] = wb_amount_of(all.items[i].amounts, quantity);
        sum += values[i];
        most = fmax(most, values[i]);
    }
    double combined = sum;
    if (how != WB_SUM && !isnan(sum))
        combined = how == WB_MOST ? most : wb_median(values, all.count);
    free(values);
    return combined;
}

/* One of each quantity that some row has. */
static wb_amounts amounts_in(wb_fact_list all) {
    wb_amounts seen = {0};
    for (const wb_facts *facts = all.items; facts < all.items + all.count; facts++)
        for (size_t i = 0; i < facts->amounts.count; i++)
            wb_set_amount(&seen, facts->amounts.items[i].quantity, 0);
    return seen;
}

wb_facts wb_total_of(wb_fact_list files, wb_fact_list sweep) {
    const wb_amounts seen = amounts_in(files);
    wb_facts total = {0};
    for (size_t i = 0; i < seen.count; i++) {
        const wb_quantity *quantity = seen.items[i].quantity;
        wb_set_amount(&total.amounts, quantity,
                      combine(files, quantity,
                              wb_is_added_up(quantity, sweep) ? WB_SUM : quantity->over_files));
    }
    for (const wb_facts *file = files.items; file < files.items + files.count; file++) {
        total.seconds.value += file->seconds.value;
        total.seconds.low += file->seconds.low;
        total.seconds.high += file->seconds.high;
    }
    return total;
}

wb_amounts wb_amounts_over_seeds(wb_fact_list seeds) {
    const wb_amounts seen = amounts_in(seeds);
    wb_amounts combined = {0};
    for (size_t i = 0; i < seen.count; i++) {
        const wb_quantity *quantity = seen.items[i].quantity;
        wb_set_amount(&combined, quantity, combine(seeds, quantity, quantity->over_seeds));
    }
    return combined;
}

const char *wb_total_label(size_t counted, size_t all) {
    return wb_sprintf("total of %zu file%s%s", counted, counted == 1 ? "" : "s",
                      counted < all ? wb_sprintf(" out of %zu", all) : "");
}
