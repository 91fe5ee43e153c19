/* Breadth-first search: the queue holds the square reached by every sequence of moves so far that
 * stayed on the board, one level at a time, merging nothing. */
#include "kernels/knight/knight.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_knight board = wb_knight_of(instance);
    WB_LIST(wb_square) level = {0}, next = {0};
    WB_PUSH(context, level, ((wb_square){board.row, board.column}));

    for (uint64_t step = 0; step < board.k && level.count > 0; step++) {
        next.count = 0;
        for (size_t i = 0; i < level.count; i++) {
            const wb_square from = level.items[i];
            for (unsigned move = 0; move < WB_KNIGHT_MOVES; move++) {
                const wb_square to = wb_knight_move(from, move);
                if (wb_on_board(to, board.n))
                    WB_PUSH(context, next, to);
            }
        }
        WB_SWAP(level, next);
    }
    answer->probability = (wb_scaled){(double)level.count, -3 * (int64_t)board.k};
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_knight board = wb_knight_of(instance);
    return wb_breadth_first_cost(wb_knight_tree(&board), 2e-9, sizeof(wb_square));
}

const wb_algorithm wb_knight_bfs = {
    .name = "bfs",
    .time = "O(8^k)",
    .space = "O(8^k)",
    .kind = WB_PLAIN,
    .uses = WB_USES_BREADTH_FIRST,
    .enumerates = true,
    .estimate = estimate,
    .solve = solve,
};
