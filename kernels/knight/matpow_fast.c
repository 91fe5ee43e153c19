/* Matrix power on the board folded by its eight symmetries. The chance to survive is the same on
 * all squares of an orbit, so the matrix needs one row for each orbit: 512 times fewer products. */
#include <math.h>
#include <string.h>

#include "kernels/arith/power.h"
#include "kernels/knight/knight.h"

static size_t orbit_count(const wb_knight *board) {
    const size_t half = (board->n + 1) / 2;
    return half * (half + 1) / 2;
}

static size_t orbit_of(wb_square square, uint32_t n) {
    const wb_square folded = wb_knight_fold(square, n);
    return (size_t)folded.column * (folded.column + 1) / 2 + folded.row;
}

static void add_moves(const wb_knight *board, wb_matrix matrix) {
    for (uint32_t column = 0; 2 * column < board->n; column++)
        for (uint32_t row = 0; row <= column; row++) {
            const wb_square from = {row, column};
            double *chances = (double *)wb_matrix_row(matrix, orbit_of(from, board->n));
            for (unsigned move = 0; move < WB_KNIGHT_MOVES; move++)
                if (wb_on_board(wb_knight_move(from, move), board->n))
                    chances[orbit_of(wb_knight_move(from, move), board->n)] += 1.0 / 8;
        }
}

/* By the time entries are tiny, those that are not 0 differ by a modest factor. So the first row,
 * that of the corner, tells the size of a whole matrix. */
static int64_t rescale(wb_word *words, size_t sampled, size_t count) {
    double *values = (double *)words, largest = 0;
    for (size_t i = 0; i < sampled; i++)
        largest = WB_MAX(largest, values[i]);
    return wb_rescale(values, count, largest);
}

static wb_power_plan plan_for(const wb_context *context, const wb_knight *board) {
    const double order = (double)wb_matrix_padded_order(context, orbit_count(board));
    return wb_plan_power(board->k, 0.85 * wb_matrix_multiply_seconds(context, order),
                         wb_matrix_row_seconds(context, order) + order * 1e-9);
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    const unsigned squarings = plan_for(context, &board).squarings;
    wb_matrix matrix, square;
    wb_multiplier multiplier;
    WB_TRY(wb_matrix_new(context, orbit_count(&board), &matrix));
    WB_TRY(wb_matrix_new(context, squarings ? matrix.order : 1, &square));
    WB_TRY(wb_multiplier_init(context, square.order, true, &multiplier));
    wb_word *chance = wb_vector_new(context, matrix), *next = wb_vector_new(context, matrix);
    if (!chance || !next)
        return WB_UNABLE;
    add_moves(&board, matrix);
    ((double *)chance)[orbit_of((wb_square){board.row, board.column}, board.n)] = 1;

    int64_t matrix_exponent = 0, exponent = 0;
    for (uint64_t level = 0, k = board.k;; level++, k /= 2) {
        for (uint64_t left = level < squarings ? k % 2 : k; left > 0; left--) {
            multiplier.element->row(chance, matrix, next, NULL);
            exponent += matrix_exponent + rescale(next, matrix.order, matrix.order);
            WB_SWAP(chance, next);
        }
        if (level == squarings)
            break;
        wb_matrix_multiply(&multiplier, matrix, matrix, square, NULL);
        matrix_exponent =
            2 * matrix_exponent + rescale(square.words, square.order, square.order * square.stride);
        WB_SWAP(matrix, square);
    }
    answer->probability = (wb_scaled){0, exponent};
    for (size_t i = 0; i < matrix.order; i++)
        answer->probability.mantissa += ((const double *)chance)[i];
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    const wb_knight board = wb_knight_of(instance);
    const double orbits = (double)orbit_count(&board), bytes = 2.1 * wb_matrix_bytes(orbits);
    return (wb_cost){.seconds =
                         5e-7 + orbits * 4e-8 + bytes * 2e-11 + plan_for(context, &board).seconds,
                     .bytes = bytes};
}

const wb_algorithm wb_knight_matpow_fast = {
    .name = "matpow-fast",
    .time = "O(n^6 log k)",
    .space = "O(n^4)",
    .kind = WB_TUNED,
    .uses = WB_USES_FAST_PRODUCT,
    .estimate = estimate,
    .solve = solve,
};
