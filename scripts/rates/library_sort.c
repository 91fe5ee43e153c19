/* Indirect calls, from the C library. */
#include "repeated.h"

static int ascending(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

void sort_items(int32_t *items, size_t n) {
    int32_t *given = malloc((n + 1) * sizeof *given);
    memcpy(given, items, n * sizeof *given);
    AGAIN(qsort(memcpy(items, given, n * sizeof *items), n, sizeof *items, ascending))
    free(given);
}
