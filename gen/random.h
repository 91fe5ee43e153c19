/* The seeded random source: Blackman and Vigna's xoshiro256**, seeded through SplitMix64. It uses
 * integers only, so a seed gives the same numbers on every machine. */
#pragma once

#include "core/base.h"

typedef struct {
    uint64_t state[4];
} wb_random;

wb_random wb_random_seeded(uint64_t seed);
uint64_t wb_random_next(wb_random *random);

/* Uniform, without bias. `bound` is at least 1; `most` is included. */
uint64_t wb_random_below(wb_random *random, uint64_t bound);
uint64_t wb_random_between(wb_random *random, uint64_t least, uint64_t most);

static inline bool wb_one_in(wb_random *random, uint64_t count) {
    return wb_random_below(random, count) == 0;
}

/* SplitMix64's bijection, which scrambles all bits. */
static inline uint64_t wb_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* Fills `order` with a random permutation of the numbers below `count`. */
void wb_random_order(wb_random *random, size_t *order, size_t count);
