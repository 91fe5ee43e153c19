#include <math.h>

#include "kernels/maze/maze.h"

static const wb_parameter parameters[] = {
    {"family", WB_WORD, 0, 0, true, "the kind of maze to generate (default random)"},
    {"seed", WB_INTEGER, 0, UINT64_MAX, true, "the generator's seed (default 1)"},
    {"n", WB_INTEGER, 1, WB_MAX_SIDE, true, "rows and columns to generate (default 8)"},
    {"rows", WB_INTEGER, 1, WB_MAX_SIDE, false, "rows of the grid"},
    {"columns", WB_INTEGER, 1, WB_MAX_SIDE, false, "columns of the grid"},
    {"right", WB_SHARE, 0, 0, true, "the share of R cells to generate (default 0.1)"},
    {"down", WB_SHARE, 0, 0, true, "the share of D cells to generate (default 0.1)"},
    {"walls", WB_SHARE, 0, 0, true, "the share of walls in the family walls (default 0.1)"},
    {"width", WB_INTEGER, 1, WB_MAX_SIDE, true, "the width in the family corridor (default 3)"},
    {"repeat", WB_INTEGER, 1, UINT64_MAX, false, "copies of the grid, stacked (default 1)"},
    {"mod", WB_INTEGER, 1, UINT64_MAX, false, "the modulus (default 1e9+7)"},
    {0}};

static const wb_algorithm *const algorithms[] = {&wb_maze_dfs,
                                                 &wb_maze_bfs,
                                                 &wb_maze_memo,
                                                 &wb_maze_table,
                                                 &wb_maze_rolling,
                                                 &wb_maze_matpow,
                                                 &wb_maze_rolling_fast,
                                                 &wb_maze_matpow_fast,
                                                 &wb_maze_recurrence,
                                                 &wb_auto,
                                                 NULL};

/* An open grid has the most paths: C(moves, fewer), which is below both 2^moves and
 * (e moves / fewer)^fewer. */
static double count_bits(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_maze maze = wb_maze_of(instance);
    const double downs = (double)maze.rows * (double)maze.repeat - 1, rights = maze.columns - 1;
    const double moves = downs + rights, fewer = fmin(downs, rights);
    return fewer == 0 ? 0 : fmin(moves, fewer * log2(M_E * moves / fewer));
}

static const char *beyond_candidate(const wb_instance *instance) {
    return wb_maze_of(instance).repeat > 1 ? "a candidate's function takes no repeat" : NULL;
}

static void call_candidate(void (*function)(void), const wb_instance *instance, wb_answer *answer) {
    typedef uint64_t solver(uint32_t, uint32_t, const char *, uint64_t);
    const wb_maze maze = wb_maze_of(instance);
    answer->residue = ((solver *)function)(maze.rows, maze.columns, maze.cells, maze.mod);
}

const wb_problem wb_maze_problem = {
    .name = "maze",
    .summary = "the number of right/down paths through a grid of r rows and c columns",
    .parameters = parameters,
    .algorithms = algorithms,
    .answer = WB_RESIDUE,
    .count_bits = count_bits,
    .candidate = {
        "uint64_t solve_maze(uint32_t rows, uint32_t columns, const char *cells, uint64_t mod)",
        "jjPm", "mod=1e9+7 repeat=1 no-walls", beyond_candidate, call_candidate}};

wb_instance wb_maze_instance(const wb_maze *maze) {
    return (wb_instance){.problem = &wb_maze_problem,
                         .mod = maze->mod,
                         .scalars = {maze->rows, maze->columns, maze->repeat},
                         .arrays = {{maze->cells, (size_t)maze->rows * maze->columns}}};
}
