#include "kernels/arith/narrow.h"
#include "kernels/arith/recurrence.h"

static uint64_t dot(const uint64_t *a, const uint64_t *b, size_t count, const wb_modulus *mod) {
    enum { BLOCK = WB_PRODUCTS_PER_FOLD * WB_WORDS };
    const wb_vu64 bound = wb_fold_bound(mod);
    wb_vu64 sum = wb_spread(0);
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK) {
        wb_vu64 block = wb_spread(0);
        WB_UNROLL for (size_t j = 0; j < BLOCK; j += WB_WORDS) block +=
            wb_multiply_low(WB_LOAD(wb_vu64, a + i + j), WB_LOAD(wb_vu64, b + i + j));
        sum = wb_fold(sum + block, bound);
    }
    for (; i + WB_WORDS <= count; i += WB_WORDS) /* fewer than eight more products a lane */
        sum += wb_multiply_low(WB_LOAD(wb_vu64, a + i), WB_LOAD(wb_vu64, b + i));

    wb_u128 total = 0; /* below 2^36 p, as wb_reduce needs */
    for (; i < count; i++)
        total += (wb_u128)a[i] * b[i];
    for (size_t lane = 0; lane < WB_WORDS; lane++)
        total += sum[lane];
    return wb_reduce(total, mod);
}

const wb_dot_kernel WB_SIMD_NAME(wb_dot_kernel) = {dot};
