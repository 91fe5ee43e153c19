/* The micro-kernel of the knight's rolling-fast. */
#pragma once

#include "kernels/simd/dispatch.h"

enum { WB_BAND = 8 }; /* rows that are updated together */

typedef struct {
    size_t width; /* of a vector, in squares */
    /* One step for `rows` rows, an even number up to WB_BAND, and `vectors` vectors of each. Reads
     * two squares beyond them on every side. */
    void (*step)(const double *layer, double *next, size_t stride, size_t rows, size_t vectors);
} wb_stencil_kernel;

WB_DECLARE_SIMD(wb_stencil_kernel, wb_stencil_kernel);
