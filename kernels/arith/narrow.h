/* Vector sums of products modulo p <= 2^30, for *_simd.c files.
 *
 * A sum is kept below 2p * 2^32. Eight products add less than 8p^2 <= 2p * 2^32, so it stays below
 * 4p * 2^32 <= 2^64, and one conditional subtraction on its high half restores the bound. */
#pragma once

#include "kernels/arith/modulus.h"
#include "kernels/simd/vector.h"

enum { WB_PRODUCTS_PER_FOLD = 8 };

WB_INLINE wb_vu64 wb_spread(uint64_t value) {
    return (wb_vu64){0} + value;
}

WB_INLINE wb_vu64 wb_fold_bound(const wb_modulus *mod) {
    return wb_spread(mod->value << 33);
}

WB_INLINE wb_vu64 wb_fold(wb_vu64 sum, wb_vu64 bound) {
    return (wb_vu64)wb_reduce_once((wb_vu32)sum, (wb_vu32)bound);
}

/* Reduces any 64-bit lanes fully. Shoup's method brings each half below 2p. */
WB_INLINE wb_vu64 wb_finish(wb_vu64 sum, const wb_modulus *mod) {
    const wb_vu64 p = wb_spread(mod->value), high = sum >> 32;
    const wb_vu64 quotient = (wb_multiply_low(high, wb_spread(mod->word_quotient)) >> 32) +
                             (wb_multiply_low(sum, wb_spread(mod->one_quotient)) >> 32);
    /* The rest is below 4p <= 2^32, so only the low halves matter. */
    const wb_vu64 rest =
        (wb_multiply_low(high, wb_spread(mod->word)) + sum - wb_multiply_low(quotient, p)) &
        UINT32_MAX;
    return (wb_vu64)wb_reduce_once(wb_reduce_once((wb_vu32)rest, (wb_vu32)(p + p)), (wb_vu32)p);
}
