#include "kernels/simd/vector.h"
#include "kernels/walks/series.h"

static void multiply(const int16_t *rows, size_t columns, const int16_t *low, const int16_t *high,
                     uint64_t *sums) {
    wb_vi32 lows[WB_DENSE_ROWS], highs[WB_DENSE_ROWS];
    WB_UNROLL for (size_t i = 0; i < WB_DENSE_ROWS; i++) lows[i] = highs[i] = (wb_vi32){0};
    for (size_t j = 0; j < columns; j += WB_VECTOR_BYTES / 2)
        WB_UNROLL for (size_t i = 0; i < WB_DENSE_ROWS; i++) {
            const wb_vi16 counts = WB_LOAD(wb_vi16, rows + i * columns + j);
            lows[i] += wb_multiply_pairs(counts, WB_LOAD(wb_vi16, low + j));
            highs[i] += wb_multiply_pairs(counts, WB_LOAD(wb_vi16, high + j));
        }
    WB_UNROLL for (size_t i = 0; i < WB_DENSE_ROWS; i++) {
        const wb_vu64 a = (wb_vu64)lows[i], b = (wb_vu64)highs[i];
        const wb_vu64 both =
            (a & UINT32_MAX) + (a >> 32) + (((b & UINT32_MAX) + (b >> 32)) << WB_DIGIT_BITS);
        uint64_t sum = 0;
        WB_UNROLL for (size_t lane = 0; lane < WB_WORDS; lane++) sum += both[lane];
        sums[i] = sum;
    }
}

const wb_dense_kernel WB_SIMD_NAME(wb_dense_kernel) = {multiply};
