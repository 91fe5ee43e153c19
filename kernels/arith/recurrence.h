/* Linearly recurrent sequences of residues, for any modulus. */
#pragma once

#include "kernels/arith/polynomial.h"
#include "kernels/problem.h"

/* A shortest recurrence of `terms`: q[0] = 1, and sum(q[j] terms[i - j]) = 0 from i = q.length - 1
 * on. It holds for ever if the sequence obeys any of order at most count / 2. `q` belongs to the
 * context. O(count^2), times the number of the modulus's prime factors. */
wb_status wb_recurrence_find(wb_context *context, const uint64_t *terms, size_t count, uint64_t mod,
                             wb_polynomial *q);
wb_cost wb_recurrence_find_cost(const wb_context *context, double count, double order,
                                uint64_t mod);

/* Term `index`, counted from 0, of such a sequence. O(count^2 log index). */
wb_status wb_recurrence_term(wb_context *context, const uint64_t *terms, size_t count,
                             uint64_t index, uint64_t mod, uint64_t *term);

/* With the array of terms. */
wb_cost wb_recurrence_cost(const wb_context *context, double count, double order, uint64_t index,
                           uint64_t mod);

/* The q.length - 1 weights with which the first terms add up to term `index`, in every sequence
 * that obeys q. They are x^index modulo q's mirror image. */
wb_status wb_recurrence_weights(wb_context *context, wb_polynomial q, uint64_t index, uint64_t mod,
                                uint64_t *weights);
