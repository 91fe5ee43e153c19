/* A pasted C or C++ solution in this process, behind the adapter that it was built with.
 *
 * Calls come in batches. Each gets arguments of its own, which it may change, and those are made
 * before the clock starts. */
#pragma once

#include "bench/worker/function.h"

enum { WB_MOST_CALLS = 128 }; /* in a batch: reading the clock then adds nothing to speak of */

typedef struct {
    wb_function function;
    const wb_adapter *adapter;
    void *staged[WB_MOST_CALLS];
    size_t calls;
} wb_adapted;

/* The library stays loaded. */
wb_status wb_adapted_load(wb_adapted *adapted, const char *path, wb_error *error);

/* These two return WB_UNVERIFIED, or else how they failed. */
wb_outcome wb_adapted_stage(wb_adapted *adapted, const wb_instance *const *batch, size_t calls,
                            wb_error *note);
wb_outcome wb_adapted_answer(const wb_adapted *adapted, size_t call, const wb_instance *instance,
                             wb_answer *answer, wb_error *note);

void wb_adapted_call(const wb_adapted *adapted);

/* Ends the batch. There need be none. */
void wb_adapted_release(wb_adapted *adapted);
