/* The counter of walkbench-meter.so. That library is preloaded into a worker that measures memory,
 * and never into one that takes a time. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef void wb_range_visitor(const char *start, size_t bytes, bool is_mapping, void *visitor);

typedef struct {
    _Atomic ptrdiff_t bytes, peak; /* from malloc and its kin, in all threads */
    _Atomic size_t allocations;

    /* While this is set, what is allocated or mapped is remembered, until it is freed. */
    _Atomic bool watching;

    /* Visits all that is remembered. False if there was too much. */
    bool (*visit_watched)(wb_range_visitor *visit, void *visitor);
} wb_heap_meter;

#define WB_HEAP_METER_SYMBOL "wb_meter"
