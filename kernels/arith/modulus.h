/* Division-free arithmetic for the tuned algorithms. Any modulus from 1 to 2^64-1. */
#pragma once

#include "core/base.h"

/* Up to here, eight products of residues add up in 63 bits, so the vector multipliers apply. */
#define WB_NARROW_LIMIT (UINT64_C(1) << 30)

typedef struct {
    uint64_t value;
    uint64_t normalised, inverse; /* value << shift has its top bit set */
    unsigned shift;
    /* Narrow moduli: 2^32 mod value, and the Shoup quotients of that and of 1. */
    uint32_t word, word_quotient, one_quotient;
} wb_modulus;

static inline wb_modulus wb_modulus_of(uint64_t value) {
    wb_modulus mod = {.value = value, .shift = (unsigned)__builtin_clzll(value)};
    mod.normalised = value << mod.shift;
    mod.inverse = (uint64_t)(((wb_u128)~mod.normalised << 64 | UINT64_MAX) / mod.normalised);
    if (value <= WB_NARROW_LIMIT) {
        mod.word = (uint32_t)((UINT64_C(1) << 32) % value);
        mod.word_quotient = (uint32_t)(((uint64_t)mod.word << 32) / value);
        mod.one_quotient = (uint32_t)(UINT32_MAX / value);
    }
    return mod;
}

/* Needs number < value * 2^64. Möller and Granlund's division by an invariant integer. */
static inline uint64_t wb_reduce(wb_u128 number, const wb_modulus *mod) {
    number <<= mod->shift % 64;
    const wb_u128 guess = (wb_u128)mod->inverse * (uint64_t)(number >> 64) + number;
    uint64_t rest = (uint64_t)number - ((uint64_t)(guess >> 64) + 1) * mod->normalised;
    rest += mod->normalised & -(uint64_t)(rest > (uint64_t)guess);
    return (rest >= mod->normalised ? rest - mod->normalised : rest) >> mod->shift;
}

static inline uint64_t wb_times(uint64_t a, uint64_t b, const wb_modulus *mod) {
    return wb_reduce((wb_u128)a * b, mod);
}

static inline uint64_t wb_minus(uint64_t a, uint64_t b, uint64_t mod) {
    return a - b + (mod & -(uint64_t)(a < b));
}

static inline uint64_t wb_plus(uint64_t a, uint64_t b, uint64_t mod) {
    return wb_minus(a, mod - b, mod);
}

/* A sum of products of residues, in three words, that is reduced once at the end. */
typedef struct {
    wb_u128 low;
    uint64_t carries;
} wb_long_sum;

static inline void wb_long_sum_add(wb_long_sum *sum, uint64_t a, uint64_t b) {
    sum->carries += __builtin_add_overflow(sum->low, (wb_u128)a * b, &sum->low);
}

static inline uint64_t wb_long_sum_reduce(wb_long_sum sum, const wb_modulus *mod) {
    /* t products are below t value^2, so the carries stay below `value` for any t < 2^64. */
    const uint64_t high = wb_reduce((wb_u128)sum.carries << 64 | sum.low >> 64, mod);
    return wb_reduce((wb_u128)high << 64 | (uint64_t)sum.low, mod);
}
