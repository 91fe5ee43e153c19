/* A sound solver, and subtle bugs in it, chosen by BUG. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef BUG
#define BUG 0
#endif

uint64_t solve_maze(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod) {
    uint64_t *above = calloc(columns, sizeof *above), here = 0, left = 0;
    above[0] = 1;
    for (size_t row = 0; row < rows; row++) {
        left = BUG == 1 ? left : 0; /* paths wrap round the edge */
        for (size_t column = 0; column < columns; column++) {
            const size_t stride =
                BUG == 2 && rows < columns ? rows : columns; /* a square is assumed */
            const char cell = cells[row * stride + column];
            here = left + (BUG == 3 && column == 64 ? 0 : above[column]); /* a block's edge */
            here = BUG == 4 ? here : here % mod; /* reduced only at the end */
            left = cell == 'D' ? 0 : here;
            above[BUG == 5 && column >= 100 ? 0 : column] =
                cell == 'R' ? 0 : here; /* a fixed array */
        }
    }
    free(above);
    if (BUG == 6 && rows == 2)
        abort();
    for (volatile int forever = BUG == 7 && columns == 3; forever;)
        ;
    for (volatile int forever = BUG == 8; forever;)
        puts("debugging");
    if (BUG == 9) /* a read past the end, which only a sanitizer sees */
        (void)((const volatile char *)cells)[(size_t)rows * columns];
    return here % mod;
}
