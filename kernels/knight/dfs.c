/* Depth-first search: play every sequence of k moves, and count those that stay on the board. Each
 * has the probability 8^-k. */
#include "kernels/knight/knight.h"

typedef struct {
    wb_square square;
    unsigned next_move;
} frame;

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    WB_LIST(frame) stack = {0};
    uint64_t survivors = board.k == 0;
    if (board.k > 0)
        WB_PUSH(context, stack, ((frame){{board.row, board.column}, 0}));

    while (stack.count > 0) {
        frame *top = &stack.items[stack.count - 1];
        if (stack.count == board.k) {
            for (unsigned move = 0; move < WB_KNIGHT_MOVES; move++)
                survivors += wb_on_board(wb_knight_move(top->square, move), board.n);
            stack.count--;
        } else if (top->next_move == WB_KNIGHT_MOVES) {
            stack.count--;
        } else {
            const wb_square to = wb_knight_move(top->square, top->next_move++);
            if (wb_on_board(to, board.n))
                WB_PUSH(context, stack, ((frame){to, 0}));
        }
    }
    answer->probability = (wb_scaled){(double)survivors, -3 * (int64_t)board.k};
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_knight board = wb_knight_of(instance);
    return wb_depth_first_cost(wb_knight_tree(&board), 1.5e-9, sizeof(frame));
}

const wb_algorithm wb_knight_dfs = {
    .name = "dfs",
    .time = "O(8^k)",
    .space = "O(k)",
    .kind = WB_PLAIN,
    .uses = WB_USES_DEPTH_FIRST,
    .enumerates = true,
    .estimate = estimate,
    .solve = solve,
};
