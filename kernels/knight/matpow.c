/* Matrix power: entry (a, b) of the k-th power of the one-move matrix is the chance to go from
 * square a to square b in k moves. The matrix and the vector each carry an exponent. */
#include <math.h>
#include <string.h>

#include "kernels/knight/knight.h"

/* product = a * b, where a has `rows` rows and b is square. Returns the product's exponent. */
static int64_t multiply(size_t rows, size_t size, const double *a, const double *b,
                        double *restrict product) {
    memset(product, 0, rows * size * sizeof *product);
    for (size_t i = 0; i < rows; i++)
        for (size_t k = 0; k < size; k++) {
            const double factor = a[i * size + k];
            if (factor == 0)
                continue;
            for (size_t j = 0; j < size; j++)
                product[i * size + j] += factor * b[k * size + j];
        }
    double largest = 0;
    for (size_t i = 0; i < rows * size; i++)
        largest = WB_MAX(largest, product[i]);
    return wb_rescale(product, rows * size, largest);
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    const size_t n = board.n, size = n * n;
    double *matrix = wb_alloc_zeroed(context, wb_size_product(size, size), sizeof *matrix);
    double *spare = wb_alloc(context, wb_size_product(size, size), sizeof *spare);
    double *chance = wb_alloc_zeroed(context, size, sizeof *chance);
    if (!matrix || !spare || !chance)
        return WB_UNABLE;
    for (uint32_t from = 0; from < size; from++)
        for (unsigned move = 0; move < WB_KNIGHT_MOVES; move++) {
            const wb_square to = wb_knight_move((wb_square){from / board.n, from % board.n}, move);
            if (wb_on_board(to, n))
                matrix[from * size + to.row * n + to.column] = 1.0 / 8;
        }
    chance[board.row * n + board.column] = 1;

    int64_t matrix_exponent = 0, exponent = 0;
    for (uint64_t k = board.k; k > 0; k /= 2) {
        if (k % 2) {
            exponent += matrix_exponent + multiply(1, size, chance, matrix, spare);
            memcpy(chance, spare, size * sizeof *chance);
        }
        if (k > 1) {
            matrix_exponent = 2 * matrix_exponent + multiply(size, size, matrix, matrix, spare);
            WB_SWAP(matrix, spare);
        }
    }
    answer->probability = (wb_scaled){0, exponent};
    for (size_t i = 0; i < size; i++)
        answer->probability.mantissa += chance[i];
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_knight board = wb_knight_of(instance);
    const double size = (double)board.n * board.n, squarings = log2((double)board.k + 1);
    return (wb_cost){.seconds = 2e-7 + size * size * (squarings * (size * 1.3e-10 + 2e-9) + 1e-9),
                     .bytes = 8 * size * (2 * size + 1)};
}

const wb_algorithm wb_knight_matpow = {
    .name = "matpow",
    .time = "O(n^6 log k)",
    .space = "O(n^4)",
    .kind = WB_PLAIN,
    .uses = WB_USES_PLAIN_PRODUCT,
    .estimate = estimate,
    .solve = solve,
};
