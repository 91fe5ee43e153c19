/* The memory that a call holds at its peak, and that its set-up keeps. */
#include <math.h>

#include "bench/record/quantity.h"

static const char A_METER[] = "a row with peak_bytes";

const wb_quantity wb_peak_memory = {
    "memory",        "peak memory",         "peak_bytes",          WB_BYTES,
    .metered = true, .over_files = WB_MOST, .over_seeds = WB_MOST, .needs = A_METER};

const wb_quantity wb_setup_memory = {"setup-memory",
                                     "set-up memory",
                                     "setup_bytes",
                                     WB_BYTES,
                                     .over_files = WB_MOST,
                                     .over_seeds = WB_MOST,
                                     .needs = "a solver with WALKBENCH_SETUP",
                                     .is_notable = wb_always};

static wb_interval total(const wb_facts *facts) {
    return wb_exactly(wb_amount_of(facts->amounts, &wb_peak_memory) +
                      fmax(wb_amount_of(facts->amounts, &wb_setup_memory), 0));
}

const wb_quantity wb_total_memory = {"total-memory", "memory with set-up", NULL,
                                     WB_BYTES,       .metered = true,      .needs = A_METER,
                                     .derive = total};

/* A table holds the items of the instance, however few of them one call looks up. */
static wb_interval per_item(const wb_facts *facts) {
    const double items = facts->size > 0 ? facts->size : wb_amount_of(facts->amounts, &wb_work);
    return wb_exactly(items > 0 ? total(facts).value / items : NAN);
}

static void name_per_item(wb_quantity *quantity, wb_terms terms) {
    quantity->name = wb_sprintf("bytes of memory / %s", *terms.size ? terms.size : terms.work_unit);
}

const wb_quantity wb_memory_per_item = {
    "memory-per-item",  "memory per item",     NULL,
    WB_REALS,           .metered = true,       .needs = "a size, or walkbench_work",
    .derive = per_item, .adapt = name_per_item};
