/* The micro-kernels of the matrix product. A tile keeps ROWS by VECTORS sums in registers. */
#include <string.h>

#include "kernels/arith/matrix.h"
#include "kernels/arith/narrow.h"

#if WB_VECTOR_BYTES == 64
enum { ROWS = 8, VECTORS = 2 };
#else /* more rows would spill 16 registers */
enum { ROWS = 4, VECTORS = 2 };
#endif
enum { COLUMNS = VECTORS * WB_WORDS };

/* sum + factor * values, for doubles or for narrow residues. */
WB_INLINE wb_vu64 accumulate(bool real, wb_vu64 sum, wb_vu64 factor, wb_vu64 values) {
    if (real)
        return (wb_vu64)wb_multiply_add((wb_vf64)factor, (wb_vf64)values, (wb_vf64)sum);
    return sum + wb_multiply_low(factor, values);
}

WB_INLINE void add_outer_product(bool real, wb_vu64 sums[ROWS][VECTORS], const wb_word *a,
                                 size_t a_stride, const wb_word *b) {
    WB_UNROLL for (size_t i = 0; i < ROWS; i++) WB_UNROLL for (size_t j = 0; j < VECTORS; j++)
        sums[i][j] = wb_opaque(accumulate(real, sums[i][j], wb_spread(a[i * a_stride]),
                                          WB_LOAD(wb_vu64, b + j * WB_WORDS)));
}

WB_INLINE void tile(bool real, size_t depth, const wb_word *a, size_t a_stride, const wb_word *b,
                    wb_word *c, size_t c_stride, const wb_modulus *mod) {
    const wb_vu64 bound = real ? wb_spread(0) : wb_fold_bound(mod);
    wb_vu64 sums[ROWS][VECTORS];
    WB_UNROLL for (size_t i = 0; i < ROWS; i++) WB_UNROLL for (size_t j = 0; j < VECTORS; j++)
        sums[i][j] = wb_spread(0);

    for (size_t k = 0; k < depth; k += WB_PRODUCTS_PER_FOLD) {
        if (k + WB_PRODUCTS_PER_FOLD <= depth) {
            WB_UNROLL for (size_t step = 0; step < WB_PRODUCTS_PER_FOLD; step++)
                add_outer_product(real, sums, a + k + step, a_stride, b + (k + step) * COLUMNS);
        } else {
            _Pragma("GCC unroll 1") for (size_t rest = k; rest < depth; rest++)
                add_outer_product(real, sums, a + rest, a_stride, b + rest * COLUMNS);
        }
        WB_UNROLL for (size_t i = 0; i < ROWS; i++) WB_UNROLL for (size_t j = 0; j < VECTORS; j++)
            sums[i][j] = real ? sums[i][j] : wb_fold(sums[i][j], bound);
    }

    const wb_modulus local = real ? (wb_modulus){0} : *mod; /* which the stores cannot alias */
    WB_UNROLL for (size_t i = 0; i < ROWS; i++) WB_UNROLL for (size_t j = 0; j < VECTORS; j++)
        WB_STORE(c + i * c_stride + j * WB_WORDS,
                 real ? sums[i][j] : wb_finish(sums[i][j], &local));
}

_Static_assert((int)WB_MATRIX_PADDING <= (int)WB_PRODUCTS_PER_FOLD,
               "`row` folds once for each group of rows");

WB_INLINE void row(bool real, const wb_word *vector, wb_matrix matrix, wb_word *product,
                   const wb_modulus *mod) {
    const wb_vu64 bound = real ? wb_spread(0) : wb_fold_bound(mod);
    const size_t length = wb_round_up(matrix.order, WB_MATRIX_PADDING);
    memset(product, 0, length * sizeof *product);
    for (size_t first = 0; first < length; first += WB_MATRIX_PADDING) {
        const wb_word *rows = wb_matrix_row(matrix, first);
        wb_vu64 factors[WB_MATRIX_PADDING];
        WB_UNROLL for (size_t i = 0; i < WB_MATRIX_PADDING; i++) factors[i] =
            wb_spread(vector[first + i]);
        for (size_t j = 0; j < length; j += WB_WORDS) {
            wb_vu64 sum = WB_LOAD(wb_vu64, product + j);
            WB_UNROLL for (size_t i = 0; i < WB_MATRIX_PADDING; i++) sum =
                accumulate(real, sum, factors[i], WB_LOAD(wb_vu64, rows + i * matrix.stride + j));
            WB_STORE(product + j, real ? sum : wb_fold(sum, bound));
        }
    }
    for (size_t j = 0; !real && j < length; j += WB_WORDS)
        WB_STORE(product + j, wb_finish(WB_LOAD(wb_vu64, product + j), mod));
}

static void narrow_tile(size_t depth, const wb_word *a, size_t a_stride, const wb_word *b,
                        wb_word *c, size_t c_stride, const wb_modulus *mod) {
    tile(false, depth, a, a_stride, b, c, c_stride, mod);
}

static void real_tile(size_t depth, const wb_word *a, size_t a_stride, const wb_word *b, wb_word *c,
                      size_t c_stride, const wb_modulus *mod) {
    tile(true, depth, a, a_stride, b, c, c_stride, mod);
}

static void narrow_row(const wb_word *vector, wb_matrix matrix, wb_word *product,
                       const wb_modulus *mod) {
    row(false, vector, matrix, product, mod);
}

static void real_row(const wb_word *vector, wb_matrix matrix, wb_word *product,
                     const wb_modulus *mod) {
    row(true, vector, matrix, product, mod);
}

static void add(const wb_word *a, const wb_word *b, wb_word *c, size_t count, bool subtract,
                uint64_t mod) {
    const wb_vu64 p = wb_spread(mod);
    size_t i = 0;
    for (; i + WB_WORDS <= count; i += WB_WORDS) {
        const wb_vu64 x = WB_LOAD(wb_vu64, a + i), y = WB_LOAD(wb_vu64, b + i);
        const wb_vu64 term = subtract ? p - y : y; /* p itself is harmless here */
        WB_STORE(c + i, mod <= WB_NARROW_LIMIT
                            ? (wb_vu64)wb_reduce_once((wb_vu32)(x + term), (wb_vu32)p)
                            : wb_add_mod_64(x, term, p));
    }
    for (; i < count; i++)
        c[i] = subtract ? wb_minus(a[i], b[i], mod) : wb_plus(a[i], b[i], mod);
}

static void scale(const wb_word *a, uint64_t factor, wb_word *c, size_t count,
                  const wb_modulus *mod) {
    const wb_modulus local = *mod;
    for (size_t i = 0; i < count; i += WB_WORDS) {
        const wb_vu64 x = WB_LOAD(wb_vu64, a + i);
        WB_STORE(c + i, wb_finish(factor == 1 ? x : wb_multiply_low(x, wb_spread(factor)), &local));
    }
}

const wb_matrix_kernels WB_SIMD_NAME(wb_matrix_kernels) = {
    ROWS, COLUMNS, {narrow_tile, narrow_row}, {real_tile, real_row}, add, scale};
