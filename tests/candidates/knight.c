/* A sound solver, and subtle bugs in it, chosen by BUG. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#ifndef BUG
#define BUG 0
#endif

double solve_knight(uint32_t n, uint64_t k, uint32_t row, uint32_t column) {
    const size_t w = (size_t)n + 4;
    double *memory = calloc(2 * w * w, sizeof *memory), *now = memory, *next = memory + w * w,
           total = 1;
    now[(row + 2) * w + (BUG == 1 ? (uint8_t)column : column) + 2] = 1; /* a narrow coordinate */
    for (uint64_t step = 0; step < k; step++) {
        total = 0;
        for (size_t r = 2; r < w - 2; r++)
            for (size_t i = r * w + 2; i < r * w + w - 2; i++) {
                const double sum = now[i - 2 * w - 1] + now[i - 2 * w + 1] + now[i - w - 2] +
                                   now[i - w + 2] + now[i + w - 2] + now[i + w + 2] +
                                   now[i + 2 * w - 1] + now[i + 2 * w + 1];
                next[i] = BUG == 2   ? (float)(sum / 8)
                          : BUG == 3 ? sum
                                     : sum / 8; /* lost precision; counts that overflow */
                total += next[i] = BUG == 4 && next[i] < 1e-100 ? 0 : next[i]; /* early underflow */
            }
        double *const swap = now;
        now = next;
        next = swap;
    }
    free(memory);
    return BUG == 3 ? total / pow(8, (double)k) : total;
}
