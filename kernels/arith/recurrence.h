/* Far terms of a linearly recurrent sequence, modulo a prime. */
#pragma once

#include "kernels/arith/modulus.h"
#include "kernels/problem.h"
#include "kernels/simd/dispatch.h"

/* Term `index`, counted from 0, of the sequence that starts with `terms`. Right whenever the
 * sequence obeys some recurrence of order at most count / 2. O(count^2 log index). */
wb_status wb_recurrence_term(wb_context *context, const uint64_t *terms, size_t count,
                             uint64_t index, uint64_t prime, uint64_t *term);

/* With the array of 2 * order terms. Unsupported unless `mod` is prime. */
wb_cost wb_recurrence_cost(const wb_context *context, double order, uint64_t index, uint64_t mod);

typedef struct {
    /* The sum of a[i] * b[i], for a narrow modulus. */
    uint64_t (*dot)(const uint64_t *a, const uint64_t *b, size_t count, const wb_modulus *mod);
} wb_dot_kernel;

WB_DECLARE_SIMD(wb_dot_kernel, wb_dot_kernel);
