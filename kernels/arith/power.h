/* The tuned matrix power, for any modulus. */
#pragma once

#include "kernels/arith/matrix.h"
#include "kernels/problem.h"

/* A zero vector to go with `matrix`, or null. */
wb_word *wb_vector_new(wb_context *context, wb_matrix matrix);

/* Replaces the row `vector` by vector * matrix^exponent. Overwrites `matrix`.
 * O(order^2.81 log exponent), or a sixth of order^3 log exponent if it is `triangular`. */
wb_status wb_fast_power(wb_context *context, wb_matrix matrix, bool triangular, uint64_t exponent,
                        uint64_t mod, wb_word *vector);

/* The matrix itself included. */
wb_cost wb_fast_power_cost(const wb_context *context, size_t order, bool triangular,
                           uint64_t exponent, uint64_t mod);
