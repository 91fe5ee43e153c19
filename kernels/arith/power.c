#include "kernels/arith/power.h"

#include <string.h>

#include "kernels/arith/square.h"

wb_word *wb_vector_new(wb_context *context, wb_matrix matrix) {
    return wb_alloc_zeroed(context, matrix.stride, sizeof(wb_word));
}

static wb_power_plan plan_for(const wb_context *context, size_t order, bool triangular,
                              uint64_t exponent, uint64_t mod) {
    const double n = (double)order;
    const double row_seconds =
        mod <= WB_NARROW_LIMIT ? wb_matrix_row_seconds(context, n) : n * (n * 1e-9 + 8e-9);
    return wb_plan_power(exponent, wb_square_seconds(context, n, triangular, mod), row_seconds);
}

static void wide_row(const wb_word *vector, wb_matrix matrix, wb_word *product,
                     const wb_modulus *mod) {
    enum { COLUMNS = WB_MATRIX_PADDING }; /* one cache line of each row at a time */
    for (size_t first = 0; first < matrix.order; first += COLUMNS) {
        wb_long_sum sums[COLUMNS] = {{0}};
        for (size_t k = 0; k < matrix.order; k++)
            for (size_t j = 0; j < COLUMNS; j++)
                wb_long_sum_add(&sums[j], vector[k], wb_matrix_row(matrix, k)[first + j]);
        for (size_t j = 0; j < COLUMNS; j++)
            product[first + j] = wb_long_sum_reduce(sums[j], mod);
    }
}

wb_status wb_fast_power(wb_context *context, wb_matrix matrix, bool triangular, uint64_t exponent,
                        uint64_t mod, wb_word *vector) {
    const unsigned squarings = plan_for(context, matrix.order, triangular, exponent, mod).squarings;
    const wb_modulus modulus = wb_modulus_of(mod);
    const wb_matrix_kernels *kernels = WB_PICK_SIMD(context, wb_matrix_kernels);
    wb_word *product = wb_vector_new(context, matrix);
    if (!product)
        return WB_UNABLE;
    wb_squarer squarer;
    wb_matrix square = {0};
    if (squarings > 0) {
        WB_TRY(wb_matrix_new(context, matrix.order, &square));
        WB_TRY(wb_squarer_init(context, matrix.order, triangular, mod, &squarer));
    }
    for (unsigned level = 0;; level++, exponent /= 2) {
        for (uint64_t left = level < squarings ? exponent % 2 : exponent; left > 0; left--) {
            (mod <= WB_NARROW_LIMIT ? kernels->narrow.row : wide_row)(vector, matrix, product,
                                                                      &modulus);
            memcpy(vector, product, matrix.order * sizeof *vector);
        }
        if (level == squarings)
            return WB_OK;
        wb_square_matrix(&squarer, matrix, square);
        WB_SWAP(matrix, square);
    }
}

wb_cost wb_fast_power_cost(const wb_context *context, size_t order, bool triangular,
                           uint64_t exponent, uint64_t mod) {
    order = wb_matrix_padded_order(context, order);
    const wb_power_plan plan = plan_for(context, order, triangular, exponent, mod);
    const double matrix = wb_matrix_bytes((double)order);
    const double bytes =
        matrix + (plan.squarings ? matrix + wb_squarer_bytes((double)order, mod) : 0);
    return (wb_cost){.seconds = 3e-7 + plan.seconds + bytes * 3e-11, .bytes = bytes};
}
