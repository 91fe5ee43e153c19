/* The maze in one row, with a division for every cell. */
#include <stdint.h>
#include <stdlib.h>

uint64_t solve_maze(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod) {
    uint64_t *above = (uint64_t *)calloc(columns, sizeof *above), here = 0;
    above[0] = 1;
    for (uint32_t row = 0; row < rows; row++) {
        uint64_t left = 0;
        for (uint32_t column = 0; column < columns; column++, cells++) {
            here = (left + above[column]) % mod;
            left = here * (*cells != 'D');
            above[column] = here * (*cells != 'R');
        }
    }
    free(above);
    return here;
}
