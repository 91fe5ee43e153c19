#include "bench/record/changes.h"

#include <math.h>
#include <string.h>

#include "bench/record/verdict.h"

const char *const wb_direction_names[4] = {"same", "unclear", "better", "worse"};

static wb_direction direction_of_samples(const wb_quantity *quantity, const wb_result *old,
                                         const wb_result *new, size_t points, double drift) {
    const wb_numbers before = wb_sampled_values(old->samples, quantity),
                     now = wb_sampled_values(new->samples, quantity);
    if (before.count < WB_FEWEST_SAMPLES || now.count < WB_FEWEST_SAMPLES)
        return WB_WITHIN_NOISE;
    const wb_verdict verdict =
        wb_unpaired_effect(before.items, before.count, now.items, now.count, points, drift).verdict;
    if (verdict == WB_UNCLEAR)
        return WB_WITHIN_NOISE;
    return (verdict == WB_FASTER) != quantity->higher_is_better ? WB_BETTER : WB_WORSE;
}

/* A spreadsheet keeps 15 digits. An allocator rounds blocks up, each time a little differently. */
static wb_direction direction_of_amounts(const wb_quantity *quantity, double old, double new) {
    static const double LAST_DIGITS = 1e-14, SHARE_OF_BYTES = 0.02, FEW_BYTES = 64;
    const double gap = fabs(new - old), least = fmin(fabs(old), fabs(new));
    if (old == new || gap <= LAST_DIGITS * least)
        return WB_SAME;
    if (quantity->unit == WB_BYTES && gap <= fmax(SHARE_OF_BYTES * least, FEW_BYTES))
        return WB_WITHIN_NOISE;
    return wb_is_preferred(quantity, new, old) ? WB_BETTER : WB_WORSE;
}

wb_quantity_changes wb_changes_between(const wb_result *old, const wb_result *new, size_t points,
                                       double drift) {
    const wb_facts facts[] = {wb_facts_of(old), wb_facts_of(new)};
    wb_quantity_changes changes = {0};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < facts[side].amounts.count; i++) {
            const wb_quantity *quantity = facts[side].amounts.items[i].quantity;
            wb_quantity_change change = {quantity, wb_amount_of(old->amounts, quantity),
                                         wb_amount_of(new->amounts, quantity), WB_WITHIN_NOISE};
            if (!wb_is_notable(quantity, &facts[side]) ||
                (side == 1 && wb_is_notable(quantity, facts)))
                continue;
            if (!isnan(change.old) && !isnan(change.new))
                change.direction = quantity->sampled
                                       ? direction_of_samples(quantity, old, new, points, drift)
                                       : direction_of_amounts(quantity, change.old, change.new);
            WB_APPEND(changes, change);
        }
    return changes;
}

double wb_calls_to_pay(double extra, double saved) {
    return fmax(ceil(extra / saved), 1);
}

const char *wb_change_sentence(const wb_quantity_change *change) {
    const wb_unit unit = change->quantity->unit;
    const char *name = change->quantity->name,
               *old = isnan(change->old) ? "none" : wb_amount_text(unit, change->old),
               *new = isnan(change->new) ? "none" : wb_amount_text(unit, change->new);
    if (change->direction == WB_SAME)
        return wb_sprintf("%s: %s in both", name, old);
    if (isnan(change->old) || isnan(change->new))
        return wb_sprintf("%s: %s before, %s now", name, old, new);
    if (change->direction != WB_WITHIN_NOISE && strcmp(old, new) == 0) {
        old = wb_sprintf("%.15g", change->old);
        new = wb_sprintf("%.15g", change->new);
    }
    return wb_sprintf("%s: %s before, %s now (%s)", name, old, new,
                      wb_direction_names[change->direction]);
}
