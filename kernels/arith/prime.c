#include "kernels/arith/prime.h"

#include "kernels/arith/plain.h"

/* One round of Miller-Rabin on an odd number. */
static bool passes(uint64_t number, uint64_t base) {
    const int twos = __builtin_ctzll(number - 1);
    if (base % number == 0)
        return true;
    uint64_t power = wb_power_mod(base % number, (number - 1) >> twos, number);
    if (power == 1)
        return true;
    for (int i = 1; i < twos && power != number - 1; i++)
        power = wb_multiply_mod(power, power, number);
    return power == number - 1;
}

bool wb_is_prime(uint64_t number) {
    static const uint64_t small[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    /* No composite passes Jaeschke's bases below 2^32, nor Sinclair's below 2^64. */
    static const uint64_t narrow[] = {2, 7, 61, 0};
    static const uint64_t wide[] = {2, 325, 9375, 28178, 450775, 9780504, 1795265022, 0};
    for (size_t i = 0; i < WB_COUNT(small); i++)
        if (number % small[i] == 0)
            return number == small[i];
    if (number == 1)
        return false;
    for (const uint64_t *base = number <= UINT32_MAX ? narrow : wide; *base; base++)
        if (!passes(number, *base))
            return false;
    return true;
}

uint64_t wb_prime_below(uint64_t number) {
    do
        number--;
    while (!wb_is_prime(number));
    return number;
}
