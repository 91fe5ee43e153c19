/* A row multiplies the largest sum by at most its length, so keep that bound, and reduce only when
 * the next row could overflow. Needs columns * mod < 2^64. */
#include <stdint.h>
#include <stdlib.h>

uint64_t solve_maze(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod) {
    uint64_t *above = calloc(columns, sizeof *above), here = 0, bound = 1;
    above[0] = 1;
    for (uint32_t row = 0; row < rows; row++, bound *= columns) {
        if (bound > UINT64_MAX / columns) {
            for (uint32_t column = 0; column < columns; column++)
                above[column] %= mod;
            bound = mod;
        }
        for (uint64_t column = 0, left = 0; column < columns; column++, cells++) {
            here = left + above[column];
            left = here & -(uint64_t)(*cells != 'D');
            above[column] = here & -(uint64_t)(*cells != 'R');
        }
    }
    free(above);
    return here % mod;
}
