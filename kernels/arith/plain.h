/* The textbook arithmetic of the plain algorithms. Any modulus from 1 to 2^64-1; operands are
 * already reduced. */
#pragma once

#include "core/context.h"

static inline uint64_t wb_add_mod(uint64_t a, uint64_t b, uint64_t mod) {
    /* a + b may overflow, so compare a with the room that b leaves. */
    const uint64_t room = mod - b;
    return a - room + (a < room ? mod : 0);
}

static inline uint64_t wb_multiply_mod(uint64_t a, uint64_t b, uint64_t mod) {
    return mod <= UINT32_MAX ? a * b % mod : (uint64_t)((wb_u128)a * b % mod);
}

static inline uint64_t wb_power_mod(uint64_t base, uint64_t exponent, uint64_t mod) {
    uint64_t result = 1 % mod;
    for (; exponent; exponent /= 2, base = wb_multiply_mod(base, base, mod))
        if (exponent % 2)
            result = wb_multiply_mod(result, base, mod);
    return result;
}

/* Replaces the row `vector` by vector * matrix^exponent. Overwrites the n by n `matrix`.
 * O(n^3 log exponent). */
wb_status wb_plain_power(wb_context *context, size_t n, uint64_t *matrix, wb_u128 exponent,
                         uint64_t mod, uint64_t *vector);
double wb_plain_power_seconds(double n, double exponent, uint64_t mod);
