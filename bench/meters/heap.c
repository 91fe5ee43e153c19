#include "bench/meters/heap.h"

#include <math.h>

void wb_read_heap_meter(wb_measurement *m) {
    const wb_usage *usage = &m->trial->usage;
    const bool later = m->plan.warm_up && !m->plan.first_calls && !isnan(m->later_allocations);
    wb_set_amount(&m->amounts, &wb_peak_memory, (double)usage->peak_bytes);
    wb_set_amount(&m->amounts, &wb_allocations, later ? m->later_allocations : usage->allocations);
    if (usage->setup.seconds > 0)
        wb_set_amount(&m->amounts, &wb_setup_memory, (double)usage->setup.bytes);
}

const char *wb_meter_name(const wb_trial *trial) {
    static const char *const names[WB_METERS] = {"allocator", "heap+stack",  "resident",
                                                 "process",   "interpreter", "tracemalloc"};
    return names[trial->usage.meter];
}
