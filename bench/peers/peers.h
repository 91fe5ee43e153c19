/* Rival libraries and baseline loops. They are checked and timed like any algorithm, but never
 * witness an answer, and their memory is measured from outside. */
#pragma once

#include "kernels/problem.h"

extern const wb_algorithm wb_flint, wb_flint_recurrence, wb_gmp_layers, wb_gmp_row, wb_fflas,
    wb_graphblas, wb_stencil, wb_scalar_row;
