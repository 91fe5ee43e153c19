/* Integer division, in a chain of dependencies. */
#include "repeated.h"

__attribute__((noinline)) static uint64_t count(uint32_t rows, uint32_t columns, const char *cells,
                                                uint64_t mod) {
    uint64_t *above = calloc(columns, sizeof *above), here = 0;
    above[0] = 1;
    for (uint32_t row = 0; row < rows; row++)
        for (uint64_t column = 0, left = 0; column < columns; column++, cells++) {
            here = (left + above[column]) % mod;
            left = here * (*cells != 'D');
            above[column] = here * (*cells != 'R');
        }
    free(above);
    return here;
}

uint64_t solve_maze(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod) {
    uint64_t answer = 0;
    AGAIN(answer = count(rows, columns, cells, mod))
    return answer;
}
