/* The squares that can matter to the answer at each step of the DP.
 *
 * Along any direction, t moves carry the knight a distance d or more, at any time, with a chance of
 * at most exp(-d^2 / 5t): a move has variance 2.5, and no moment above a Gaussian's. A square that
 * is not updated keeps a value between its true chance and 1. So leaving one out at step t costs at
 * most the chance to get there in k - t moves, times the chance to leave the board from there in t.
 * The cone drops squares where that is so small that all together stay below a fifth of the
 * tolerance, relative to a proven lower bound on the answer. */
#pragma once

#include "kernels/knight/knight.h"

typedef struct {
    wb_knight board; /* cropped to what the knight can see, and folded: row <= column < half */
    size_t half;
    double budget; /* a square matters while d_start^2 / (k - t) + d_edge^2 / t is within this */
} wb_cone;

typedef struct {
    size_t first, end;
} wb_columns;

wb_cone wb_cone_of(const wb_instance *instance);

/* The columns between the diagonals to update in the given rows at step t, from 1 to k. */
wb_columns wb_cone_columns(const wb_cone *cone, uint64_t t, size_t first_row, size_t end_row);

/* Roughly how many squares, of both colours, are in the cone at an average step. */
double wb_cone_mean_area(const wb_cone *cone);
