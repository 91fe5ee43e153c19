/* Small helpers that every layer uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

__extension__ typedef unsigned __int128 wb_u128;
__extension__ typedef __int128 wb_i128; /* holds any int64_t and any uint64_t */

#define WB_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WB_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define WB_SWAP(a, b)                                                                              \
    do {                                                                                           \
        __typeof__(a) swapped_ = (a);                                                              \
        (a) = (b);                                                                                 \
        (b) = swapped_;                                                                            \
    } while (0)

static inline bool wb_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static inline size_t wb_divide_up(size_t value, size_t unit) {
    return value / unit + (value % unit != 0);
}

static inline size_t wb_round_up(size_t value, size_t unit) {
    return wb_divide_up(value, unit) * unit;
}

/* The number of bits that `value` needs; 0 for 0. */
static inline unsigned wb_bit_length(uint64_t value) {
    return value ? 64U - (unsigned)__builtin_clzll(value) : 0U;
}

/* Sizes saturate, so that an impossible one fails in the allocator and never wraps. */
static inline size_t wb_size_product(size_t a, size_t b) {
    size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t wb_size_sum(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}
