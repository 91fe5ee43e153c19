#include "bench/record/quantity.h"

#include <math.h>
#include <string.h>

#include "core/number.h"
#include "core/params.h"
#include "support/numerals.h"

#define ADDRESS_OF_QUANTITY(name) &wb_##name,
static const wb_quantity *const TABLE[] = {WB_QUANTITIES(ADDRESS_OF_QUANTITY)};

wb_quantities wb_all_quantities(wb_quantities scores) {
    wb_quantities all = {0};
    for (size_t i = 0; i < WB_COUNT(TABLE) + scores.count; i++)
        WB_APPEND(all, i < WB_COUNT(TABLE) ? TABLE[i] : scores.items[i - WB_COUNT(TABLE)]);
    return all;
}

bool wb_always(const wb_facts *facts) {
    (void)facts;
    return true;
}

/* One whose name --show has already goes by that of its column. */
const wb_quantity *wb_score_named(const char *name, bool higher_is_better) {
    const char *column = wb_sprintf("score_%s", name);
    bool taken = wb_lists_word("speedup winners commits", name);
    for (size_t i = 0; i < WB_COUNT(TABLE); i++)
        taken |= strcmp(TABLE[i]->word, name) == 0;
    name = taken ? column : column + strlen("score_");
    wb_quantity *score = wb_keep(1, sizeof *score);
    *score = (wb_quantity){name,
                           name,
                           column,
                           WB_REALS,
                           higher_is_better,
                           .trades_off = true,
                           .over_files = WB_SUM_OR_MEAN,
                           .over_seeds = WB_MEDIAN,
                           .needs = "an answer of the reference",
                           .is_notable = wb_always};
    return score;
}

bool wb_same_quantity(const wb_quantity *a, const wb_quantity *b) {
    return strcmp(a->word, b->word) == 0;
}

const wb_quantity *wb_quantity_in(const wb_quantity *quantity, wb_terms terms) {
    if (!quantity->adapt)
        return quantity;
    wb_quantity *copy = wb_keep(1, sizeof *copy);
    *copy = *quantity;
    quantity->adapt(copy, terms);
    return copy;
}

double wb_amount_of(wb_amounts amounts, const wb_quantity *quantity) {
    for (size_t i = 0; i < amounts.count; i++)
        if (wb_same_quantity(amounts.items[i].quantity, quantity))
            return amounts.items[i].value;
    return NAN;
}

void wb_set_amount(wb_amounts *amounts, const wb_quantity *quantity, double value) {
    for (size_t i = 0; i < amounts->count; i++)
        if (wb_same_quantity(amounts->items[i].quantity, quantity)) {
            amounts->items[i].value = value;
            return;
        }
    if (!isnan(value))
        WB_APPEND(*amounts, ((wb_amount){quantity, value}));
}

wb_interval wb_value_of(const wb_quantity *quantity, const wb_facts *facts) {
    return quantity->derive ? quantity->derive(facts)
                            : wb_exactly(wb_amount_of(facts->amounts, quantity));
}

bool wb_is_notable(const wb_quantity *quantity, const wb_facts *facts) {
    return quantity->is_notable && !isnan(wb_value_of(quantity, facts).value) &&
           quantity->is_notable(facts);
}

/* Bytes stay in MB/s up to 10 GB/s, as people know the speeds of codecs and disks in that. */
static const char *rate_text(double value, bool bytes) {
    static const char *const PREFIXES[] = {"", "k", "M", "G", "T"};
    enum { MEGA = 2 };
    size_t step = 0;
    value = wb_rounded(value, 3);
    for (; step + 1 < WB_COUNT(PREFIXES) && value >= (bytes && step == MEGA ? 1e4 : 1e3); step++)
        value /= 1000;
    return wb_sprintf("%s%s%s%s/s", wb_number_text(value), bytes || step ? " " : "", PREFIXES[step],
                      bytes ? "B" : "");
}

const char *wb_amount_text(wb_unit unit, double value) {
    switch (unit) {
    case WB_SECONDS:
        return wb_sprintf("%s", wb_seconds_label(value).text);
    case WB_BYTES:
        return wb_sprintf("%s", wb_bytes_label(value).text);
    case WB_FACTORS:
        return wb_sprintf("%s×", wb_rough_text(value));
    case WB_REALS:
        return wb_number_text(value == floor(value) ? value : wb_rounded(value, 4));
    case WB_ITEMS_A_SECOND:
    case WB_BYTES_A_SECOND:
        return rate_text(value, unit == WB_BYTES_A_SECOND);
    default:
        return wb_number_text(value);
    }
}
