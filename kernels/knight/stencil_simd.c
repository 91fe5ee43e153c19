/* The eight moves pair up across the row: the sum of the rows above and below serves the squares on
 * both sides, and so does the sum of the rows two away. Each sum is formed once and shifted in
 * registers, which halves the loads. */
#include "kernels/knight/stencil.h"
#include "kernels/simd/lanes.h"

#define ONE_ON(i) ((i) + 1)
#define TWO_ON(i) ((i) + 2)

WB_INLINE wb_vf64 pair(const double *square, size_t apart) {
    return WB_LOAD(wb_vf64, square - apart) + WB_LOAD(wb_vf64, square + apart);
}

static void step(const double *layer, double *next, size_t stride, size_t rows, size_t vectors,
                 bool odd) {
    const wb_vf64 eighth = (wb_vf64){0} + 0.125;
    for (; rows > 0; rows--, layer += stride, next += stride, odd = !odd) {
        /* Columns j - 2 and j + 2 are at indices i - 1 and i + 1; j - 1 and j + 1 are adjacent. */
        const double *wide_at = layer - 1, *tall_at = layer - 1 + odd;
        wb_vf64 wide = pair(wide_at, stride), tall = pair(tall_at, 2 * stride);
        _Pragma("GCC unroll 2") for (size_t i = WB_WORDS; i <= vectors * WB_WORDS; i += WB_WORDS) {
            const wb_vf64 wide_on = pair(wide_at + i, stride),
                          tall_on = pair(tall_at + i, 2 * stride);
            const wb_vf64 right = (wb_vf64)WB_SHUFFLE((wb_lanes)wide, (wb_lanes)wide_on, TWO_ON) +
                                  (wb_vf64)WB_SHUFFLE((wb_lanes)tall, (wb_lanes)tall_on, ONE_ON);
            WB_STORE(next + i - WB_WORDS, wb_multiply_add(right, eighth, (wide + tall) * eighth));
            wide = wide_on;
            tall = tall_on;
        }
    }
}

const wb_stencil_kernel WB_SIMD_NAME(wb_stencil_kernel) = {WB_WORDS, step};
