/* How much one call does, and its speed in those terms. Without walkbench_work, the instance's size
 * stands in for the work. */
#include <math.h>
#include <string.h>

#include "bench/record/quantity.h"

static const char WORK_OR_SIZE[] = "walkbench_work, --files or a swept number";

static const char *plural(const char *noun) {
    const size_t length = strlen(noun);
    if (length > 1 && noun[length - 1] == 'y' && !strchr("aeiou", noun[length - 2]))
        return wb_sprintf("%.*sies", (int)length - 1, noun);
    const bool hissing =
        noun[length - 1] == 'x' || (length > 1 && (strcmp(noun + length - 2, "ch") == 0 ||
                                                   strcmp(noun + length - 2, "sh") == 0));
    return wb_sprintf("%s%s", noun, hissing ? "es" : noun[length - 1] == 's' ? "" : "s");
}

static void name_work(wb_quantity *quantity, wb_terms terms) {
    if (*terms.work_unit)
        quantity->name = wb_sprintf("work in %s", plural(terms.work_unit));
}

const wb_quantity wb_work = {"work",
                             "work",
                             "work",
                             WB_REALS,
                             .over_files = WB_SUM,
                             .over_seeds = WB_MEDIAN,
                             .needs = "walkbench_work or --files",
                             .adapt = name_work};

/* NaN if there are none, as in an empty file. */
static double items_of(const wb_facts *facts) {
    const double work = wb_amount_of(facts->amounts, &wb_work),
                 items = isnan(work) ? facts->size : work;
    return items > 0 ? items : NAN;
}

static wb_interval rate(const wb_facts *facts) {
    const double items = items_of(facts);
    return (wb_interval){items / facts->seconds.value, items / facts->seconds.high,
                         items / facts->seconds.low};
}

static bool has_work(const wb_facts *facts) {
    return !isnan(wb_amount_of(facts->amounts, &wb_work));
}

static void name_rate(wb_quantity *quantity, wb_terms terms) {
    if (strcmp(terms.work_unit, "byte") == 0)
        quantity->unit = WB_BYTES_A_SECOND;
    else
        quantity->name =
            wb_sprintf("%s per second", *terms.work_unit ? plural(terms.work_unit) : terms.size);
}

const wb_quantity wb_rate = {"rate",
                             "throughput",
                             "work_per_s",
                             WB_ITEMS_A_SECOND,
                             .higher_is_better = true,
                             .has_interval = true,
                             .needs = WORK_OR_SIZE,
                             .derive = rate,
                             .is_notable = has_work,
                             .adapt = name_rate};

static wb_interval per_item(const wb_facts *facts) {
    const double items = items_of(facts);
    return (wb_interval){facts->seconds.value / items, facts->seconds.low / items,
                         facts->seconds.high / items};
}

static void name_per_item(wb_quantity *quantity, wb_terms terms) {
    quantity->name = wb_sprintf("time / %s", *terms.work_unit ? terms.work_unit : terms.size);
}

const wb_quantity wb_time_per_item = {
    "per-item",         "time per item",       NULL,
    WB_SECONDS,         .has_interval = true,  .needs = WORK_OR_SIZE,
    .derive = per_item, .adapt = name_per_item};
