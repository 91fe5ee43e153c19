#include "gen/random.h"

wb_random wb_random_seeded(uint64_t seed) {
    wb_random random;
    for (size_t i = 0; i < WB_COUNT(random.state); i++)
        random.state[i] = wb_mix(seed += UINT64_C(0x9E3779B97F4A7C15));
    return random;
}

static uint64_t rotate(uint64_t bits, unsigned by) {
    return bits << by | bits >> (64 - by);
}

uint64_t wb_random_next(wb_random *random) {
    uint64_t *s = random->state;
    const uint64_t result = rotate(s[1] * 5, 7) * 9, shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 45);
    return result;
}

/* Lemire's method: scale, and reject the few values that would make some results likelier. */
uint64_t wb_random_below(wb_random *random, uint64_t bound) {
    for (;;) {
        const wb_u128 scaled = (wb_u128)wb_random_next(random) * bound;
        if ((uint64_t)scaled >= bound || (uint64_t)scaled >= -bound % bound)
            return (uint64_t)(scaled >> 64);
    }
}

uint64_t wb_random_between(wb_random *random, uint64_t least, uint64_t most) {
    return most - least == UINT64_MAX ? wb_random_next(random)
                                      : least + wb_random_below(random, most - least + 1);
}

void wb_random_order(wb_random *random, size_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t place = wb_random_below(random, i + 1);
        order[i] = i;
        WB_SWAP(order[i], order[place]);
    }
}
