#include "kernels/arith/plain.h"

#include <math.h>
#include <string.h>

/* product = a * b, where a has `rows` rows and b is square. The i-k-j order reads b along its rows,
 * and lets a zero of a skip one. */
static void multiply(size_t rows, size_t n, const uint64_t *a, const uint64_t *b, uint64_t mod,
                     uint64_t *restrict product) {
    memset(product, 0, rows * n * sizeof *product);
    for (size_t i = 0; i < rows; i++)
        for (size_t k = 0; k < n; k++) {
            const uint64_t factor = a[i * n + k];
            if (factor == 0)
                continue;
            for (size_t j = 0; j < n; j++) {
                const uint64_t term = wb_multiply_mod(factor, b[k * n + j], mod);
                product[i * n + j] = wb_add_mod(product[i * n + j], term, mod);
            }
        }
}

wb_status wb_plain_power(wb_context *context, size_t n, uint64_t *matrix, wb_u128 exponent,
                         uint64_t mod, uint64_t *vector) {
    uint64_t *spare = wb_alloc(context, n * n, sizeof *spare);
    if (!spare)
        return WB_UNABLE;
    for (; exponent; exponent /= 2) {
        if (exponent % 2) {
            multiply(1, n, vector, matrix, mod, spare);
            memcpy(vector, spare, n * sizeof *vector);
        }
        if (exponent > 1) {
            multiply(n, n, matrix, matrix, mod, spare);
            WB_SWAP(matrix, spare);
        }
    }
    return WB_OK;
}

double wb_plain_power_seconds(double n, double exponent, uint64_t mod) {
    const double squarings = floor(log2(fmax(exponent, 1)));
    return 1e-7 + (squarings * (n + 1) + 1) * n * n * (mod <= UINT32_MAX ? 2.4e-9 : 5e-9);
}
