/* What a solve may use, and the allocator that counts what it does use.
 *
 * The context owns every block. Its caller releases them all after a solve, so a kernel needs no
 * clean-up path: when an allocation fails it returns WB_UNABLE, and the message is already set.
 * Only one thread allocates. */
#pragma once

#include "core/cpu.h"

typedef struct wb_block wb_block;

typedef struct wb_context {
    wb_isa isa;
    unsigned threads;
    size_t memory_limit;

    size_t bytes, peak_bytes; /* as requested, without the allocator's own overhead */
    bool out_of_memory;
    wb_block *blocks; /* the newest first */
    uint64_t allocations;
    wb_error error;
} wb_context;

/* The best instruction set, one thread, and half of the RAM. */
wb_context wb_context_default(void);

/* `count` elements on a 64-byte boundary, or null. */
void *wb_alloc(wb_context *context, size_t count, size_t size);
void *wb_alloc_zeroed(wb_context *context, size_t count, size_t size);

/* Doubles the `capacity` of `array`, which may be null, keeping its elements. Null on failure. */
void *wb_grow(wb_context *context, void *array, size_t *capacity, size_t size);

void wb_free(wb_context *context, void *array);

/* wb_release frees every block allocated since wb_mark gave `mark`. */
uint64_t wb_mark(const wb_context *context);
void wb_release(wb_context *context, uint64_t mark);

/* Counts memory that a library allocates on a kernel's behalf. */
void wb_account(wb_context *context, size_t freed, size_t allocated);

/* Asks for huge pages over the whole ones that lie in this range. */
void wb_advise_huge_pages(void *start, size_t bytes);
