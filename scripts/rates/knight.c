/* A stencil of doubles, with a branch for each move. */
#include "repeated.h"

__attribute__((noinline)) static double stays(int64_t n, uint64_t k, int64_t start) {
    static const int moves[8][2] = {{1, 2},  {2, 1},  {-1, 2},  {-2, 1},
                                    {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};
    double *memory = calloc((size_t)(2 * n * n), sizeof *memory), total = 1;
    memory[start] = 1;
    for (uint64_t step = 0; step < k; step++) {
        const double *now = memory + (int64_t)(step % 2) * n * n;
        double *next = memory + (int64_t)(1 - step % 2) * n * n;
        total = 0;
        for (int64_t square = 0; square < n * n; square++) {
            double sum = 0;
            for (int move = 0; move < 8; move++) {
                const int64_t row = square / n + moves[move][0],
                              column = square % n + moves[move][1];
                if (row >= 0 && row < n && column >= 0 && column < n)
                    sum += now[row * n + column];
            }
            total += next[square] = sum / 8;
        }
    }
    free(memory);
    return total;
}

double solve_knight(uint32_t n, uint64_t k, uint32_t row, uint32_t column) {
    double answer = 0;
    AGAIN(answer = stays(n, k, (int64_t)row * n + column))
    return answer;
}
