/* Memoised search: chance(square, t), that of surviving the moves from the t-th on, is the mean of
 * chance(destination, t + 1). Each is computed once, on demand, and carries its own exponent. */
#include <math.h>

#include "kernels/knight/knight.h"

/* One call in progress; its place on the stack is its t. */
typedef struct {
    wb_square square;
    unsigned next_move;
    wb_scaled sum;
} frame;

/* Exponents move in steps of 256, so nearly all sums are of equal ones and need no shift. */
static wb_scaled add(wb_scaled a, wb_scaled b) {
    if (a.mantissa == 0)
        return b;
    if (a.exponent < b.exponent)
        WB_SWAP(a, b);
    const int shift = (int)(b.exponent - a.exponent);
    return (wb_scaled){a.mantissa + (shift ? ldexp(b.mantissa, shift) : b.mantissa), a.exponent};
}

static wb_scaled eighth(wb_scaled sum) {
    if (sum.mantissa < 0x1p-256)
        sum = (wb_scaled){sum.mantissa * 0x1p256, sum.exponent - 256};
    return (wb_scaled){sum.mantissa / 8, sum.exponent};
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    const size_t n = board.n, squares = n * n;
    /* 0 means unknown. Only a square with no moves has that chance, and no move leads to one. */
    wb_scaled *chance =
        wb_alloc_zeroed(context, wb_size_product(board.k + 1, squares), sizeof *chance);
    frame *stack = wb_alloc(context, board.k, sizeof *stack);
    if (!chance || !stack)
        return WB_UNABLE;
    for (size_t i = 0; i < squares; i++)
        chance[board.k * squares + i] = (wb_scaled){1, 0};

    size_t depth = 0;
    if (board.k > 0)
        stack[depth++] = (frame){.square = {board.row, board.column}};
    while (depth > 0) {
        frame call = stack[depth - 1];
        const wb_scaled *below = &chance[depth * squares];
        wb_square to = {0};
        for (; call.next_move < WB_KNIGHT_MOVES; call.next_move++) {
            to = wb_knight_move(call.square, call.next_move);
            if (!wb_on_board(to, n))
                continue;
            if (below[to.row * n + to.column].mantissa == 0)
                break;
            call.sum = add(call.sum, below[to.row * n + to.column]);
        }
        if (call.next_move == WB_KNIGHT_MOVES) {
            chance[--depth * squares + call.square.row * n + call.square.column] = eighth(call.sum);
        } else {
            stack[depth - 1] = call;
            stack[depth++] = (frame){.square = to};
        }
    }
    answer->probability = chance[board.row * n + board.column];
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_knight board = wb_knight_of(instance);
    const double layers = (double)board.k + 1, squares = (double)board.n * board.n;
    const double reached = fmin(squares, 4 * layers * layers) / 2; /* one colour a layer */
    return (wb_cost){.seconds = 1e-7 + layers * (reached * 3e-8 + squares * 1e-9),
                     .bytes = layers * (squares * sizeof(wb_scaled) + sizeof(frame))};
}

const wb_algorithm wb_knight_memo = {
    .name = "memo",
    .time = "O(k n^2)",
    .space = "O(k n^2)",
    .kind = WB_PLAIN,
    .uses = WB_USES_MEMO,
    .estimate = estimate,
    .solve = solve,
};
