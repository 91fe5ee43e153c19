#include "core/context.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/number.h"

enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20 };

/* Sits just before the array that it describes. */
struct wb_block {
    wb_block *older;
    void *allocation;
    size_t bytes;
    uint64_t serial;
};

wb_context wb_context_default(void) {
    return (wb_context){.isa = wb_best_isa(), .threads = 1, .memory_limit = wb_memory_size() / 2};
}

static size_t gap_to_boundary(const void *address, size_t boundary) {
    return -(uintptr_t)address % boundary;
}

void wb_advise_huge_pages(void *start, size_t bytes) {
    const size_t gap = gap_to_boundary(start, HUGE_PAGE);
    if (bytes >= gap + HUGE_PAGE)
        madvise((char *)start + gap, (bytes - gap) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

void wb_account(wb_context *context, size_t freed, size_t allocated) {
    context->bytes = context->bytes - WB_MIN(freed, context->bytes) + allocated;
    context->peak_bytes = WB_MAX(context->peak_bytes, context->bytes);
}

void *wb_alloc(wb_context *context, size_t count, size_t size) {
    const size_t bytes = wb_size_product(count, size), total = wb_size_sum(context->bytes, bytes);
    const bool allowed = total <= context->memory_limit && bytes < SIZE_MAX / 4;
    char *allocation = allowed ? malloc(bytes + sizeof(wb_block) + ALIGNMENT) : NULL;
    if (!allocation) {
        context->out_of_memory = true;
        wb_error_set(
            &context->error, "out of memory: at least %s are needed, and the limit is %s%s",
            wb_bytes_label((double)total).text, wb_bytes_label((double)context->memory_limit).text,
            allowed ? ", but the system refused" : "");
        return NULL;
    }
    char *array = allocation + sizeof(wb_block);
    array += gap_to_boundary(array, ALIGNMENT);
    wb_block *block = (wb_block *)(void *)array - 1;
    *block = (wb_block){context->blocks, allocation, bytes, ++context->allocations};
    context->blocks = block;
    wb_account(context, 0, bytes);
    wb_advise_huge_pages(array, bytes);
    return array;
}

void *wb_alloc_zeroed(wb_context *context, size_t count, size_t size) {
    void *array = wb_alloc(context, count, size);
    return array ? memset(array, 0, count * size) : NULL;
}

void *wb_grow(wb_context *context, void *array, size_t *capacity, size_t size) {
    const size_t doubled = WB_MAX(2 * *capacity, (size_t)16);
    void *grown = wb_alloc(context, doubled, size);
    if (!grown)
        return NULL;
    if (array)
        memcpy(grown, array, *capacity * size);
    wb_free(context, array);
    *capacity = doubled;
    return grown;
}

static void unlink_and_free(wb_context *context, wb_block **link) {
    wb_block *block = *link;
    *link = block->older;
    wb_account(context, block->bytes, 0);
    free(block->allocation);
}

void wb_free(wb_context *context, void *array) {
    for (wb_block **link = &context->blocks; *link; link = &(*link)->older)
        if (*link + 1 == array) {
            unlink_and_free(context, link);
            return;
        }
}

uint64_t wb_mark(const wb_context *context) {
    return context->allocations;
}

void wb_release(wb_context *context, uint64_t mark) {
    while (context->blocks && context->blocks->serial > mark)
        unlink_and_free(context, &context->blocks);
}
