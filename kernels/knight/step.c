/* The step of the plain DP: a square survives t + 1 moves with the mean of the chances that its
 * eight destinations survive t, where a destination off the board has none. */
#include <math.h>

#include "kernels/knight/knight.h"

int64_t wb_rescale(double *values, size_t count, double largest) {
    if (largest == 0 || (largest > 0x1p-200 && largest < 0x1p200))
        return 0;
    const int exponent = ilogb(largest);
    const double factor = ldexp(1, -exponent); /* a power of two, so nothing is rounded */
    for (size_t i = 0; i < count; i++)
        values[i] *= factor;
    return exponent;
}

void wb_knight_step(size_t n, const double *layer, double *next, int64_t *exponent) {
    double largest = 0;
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++) {
            double sum = 0;
            for (unsigned move = 0; move < WB_KNIGHT_MOVES; move++) {
                const wb_square to = wb_knight_move((wb_square){row, column}, move);
                if (wb_on_board(to, n))
                    sum += layer[to.row * n + to.column];
            }
            next[row * n + column] = sum / 8;
            largest = WB_MAX(largest, sum / 8);
        }
    *exponent += wb_rescale(next, n * n, largest);
}

double wb_knight_step_seconds(const wb_knight *board) {
    return 5e-9 + 3e-9 * board->n * board->n;
}
