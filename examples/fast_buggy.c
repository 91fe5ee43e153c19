/* Sums grow slowly, so reduce them only after every 16th row. But how slowly? */
#include <stdint.h>
#include <stdlib.h>

uint64_t solve_maze(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod) {
    uint64_t *above = calloc(columns, sizeof *above), here = 0;
    above[0] = 1;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint64_t column = 0, left = 0; column < columns; column++, cells++) {
            here = left + above[column];
            left = here & -(uint64_t)(*cells != 'D');
            above[column] = here & -(uint64_t)(*cells != 'R');
        }
        for (uint32_t column = 0; row % 16 == 15 && column < columns; column++)
            above[column] %= mod;
    }
    free(above);
    return here % mod;
}
