/* The eight moves pair up: the two squares one column to either side serve the rows two above and
 * two below, and those two columns to either side serve the adjacent rows. Going down a band, each
 * pair is summed once and used twice. */
#include "kernels/knight/stencil.h"
#include "kernels/simd/vector.h"

WB_INLINE wb_vf64 pair(const double *square, size_t apart) {
    return WB_LOAD(wb_vf64, square - apart) + WB_LOAD(wb_vf64, square + apart);
}

WB_INLINE void step_rows(const double *layer, double *next, size_t stride, size_t rows,
                         size_t vectors) {
    for (; vectors > 0; vectors--, layer += WB_WORDS, next += WB_WORDS) {
        wb_vf64 near[WB_BAND + 4],
            far[WB_BAND + 2]; /* from two rows, and one row, above the band */
        WB_UNROLL for (size_t i = 0; i < 4; i++) near[i] = pair(layer - 2 * stride + i * stride, 1);
        WB_UNROLL for (size_t i = 0; i < 2; i++) far[i] = pair(layer - stride + i * stride, 2);
        WB_UNROLL for (size_t i = 0; i < rows; i++) {
            near[i + 4] = pair(layer + (i + 2) * stride, 1);
            far[i + 2] = pair(layer + (i + 1) * stride, 2);
            WB_STORE(next + i * stride, ((near[i] + near[i + 4]) + (far[i] + far[i + 2])) * 0.125);
        }
    }
}

static void step(const double *layer, double *next, size_t stride, size_t rows, size_t vectors) {
    if (rows == WB_BAND)
        step_rows(layer, next, stride, WB_BAND, vectors);
    else
        for (size_t row = 0; row < rows; row += 2)
            step_rows(layer + row * stride, next + row * stride, stride, 2, vectors);
}

const wb_stencil_kernel WB_SIMD_NAME(wb_stencil_kernel) = {WB_WORDS, step};
