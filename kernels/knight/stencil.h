/* The micro-kernel of the knight's rolling-fast. A layer holds the squares of one colour, so column
 * j of a row is at index j / 2. */
#pragma once

#include "kernels/simd/dispatch.h"

typedef struct {
    size_t width; /* of a vector, in squares */
    /* One step for `vectors` vectors of each of `rows` rows. `odd` says whether the first row's
     * squares in `next` are in odd columns. Reads two rows above and below, one square before, and
     * up to a vector after. */
    void (*step)(const double *layer, double *next, size_t stride, size_t rows, size_t vectors,
                 bool odd);
} wb_stencil_kernel;

WB_DECLARE_SIMD(wb_stencil_kernel, wb_stencil_kernel);
