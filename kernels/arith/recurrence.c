/* Berlekamp-Massey finds the shortest recurrence, which makes the sequence's generating function a
 * fraction P/Q. Bostan and Mori's method then halves the index at each step: P(x) Q(-x) over
 * Q(x) Q(-x) has an even denominator, so only the numerator's terms of the index's parity matter.
 * Nothing is random, and nothing stops early, so tiny primes and nilpotent maps are no special
 * case. */
#include "kernels/arith/recurrence.h"

#include <string.h>

#include "core/parallel.h"
#include "kernels/arith/plain.h"
#include "kernels/arith/prime.h"

typedef struct {
    wb_modulus mod;
    const wb_dot_kernel *kernel;
} field;

static uint64_t dot(const field *f, const uint64_t *a, const uint64_t *b, size_t count) {
    if (f->mod.value <= WB_NARROW_LIMIT)
        return f->kernel->dot(a, b, count, &f->mod);
    wb_long_sum sum = {0};
    for (size_t i = 0; i < count; i++)
        wb_long_sum_add(&sum, a[i], b[i]);
    return wb_long_sum_reduce(sum, &f->mod);
}

/* Finds q, with q[0] = 1, such that sum(q[j] terms[i - j]) = 0 for all i >= order, and returns the
 * order. `reversed` holds the terms backwards. The other arrays hold count + 1 zeros each. */
static size_t berlekamp_massey(const field *f, const uint64_t *reversed, size_t count, uint64_t *q,
                               uint64_t *previous, uint64_t *spare) {
    const wb_modulus mod = f->mod;
    size_t order = 0, previous_order = 0, gap = 1;
    uint64_t previous_inverse = 1;
    q[0] = previous[0] = 1;
    for (size_t i = 0; i < count; i++, gap++) {
        const uint64_t error = dot(f, q, &reversed[count - 1 - i], order + 1);
        if (error == 0)
            continue;
        const bool grows = 2 * order <= i;
        if (grows)
            memcpy(spare, q, (order + 1) * sizeof *q);
        const uint64_t factor = mod.value - wb_times(error, previous_inverse, &mod);
        for (size_t j = 0; j <= previous_order; j++)
            q[j + gap] = wb_reduce((wb_u128)factor * previous[j] + q[j + gap], &mod);
        if (grows) {
            WB_SWAP(previous, spare);
            previous_order = order;
            previous_inverse = wb_power_mod(error, mod.value - 2, mod.value);
            order = i + 1 - order;
            gap = 0;
        }
    }
    return order;
}

enum { TERMS_PER_TASK = 64 };

/* All five arrays hold order + 1 coefficients. */
typedef struct {
    field f;
    size_t order, parity;
    uint64_t *p, *q, *next_p, *next_q;
    uint64_t *mirror; /* Q(-x), backwards */
} fraction;

/* The coefficient of x^degree in polynomial * Q(-x). */
static uint64_t coefficient(const fraction *s, const uint64_t *polynomial, size_t degree) {
    const size_t first = degree > s->order ? degree - s->order : 0,
                 end = WB_MIN(degree, s->order) + 1;
    return dot(&s->f, &polynomial[first], &s->mirror[s->order + first - degree], end - first);
}

static void halve(void *shared, size_t task, unsigned thread) {
    (void)thread;
    const fraction *s = shared;
    for (size_t i = task * TERMS_PER_TASK; i < WB_MIN((task + 1) * TERMS_PER_TASK, s->order + 1);
         i++) {
        s->next_p[i] = coefficient(s, s->p, 2 * i + s->parity);
        s->next_q[i] = coefficient(s, s->q, 2 * i);
    }
}

static double halving_seconds(const wb_context *context, double order, uint64_t mod) {
    const double per_product = mod <= WB_NARROW_LIMIT ? wb_simd_seconds(context, 1.3e-10) : 6e-10;
    return order * (order * per_product + 2.5e-8);
}

wb_status wb_recurrence_term(wb_context *context, const uint64_t *terms, size_t count,
                             uint64_t index, uint64_t prime, uint64_t *term) {
    if (!wb_is_prime(prime))
        return WB_FAIL(&context->error, WB_UNABLE, "recurrence needs a prime modulus");
    if (index < count) {
        *term = terms[index];
        return WB_OK;
    }
    const size_t length = count + 1;
    uint64_t *arrays = wb_alloc_zeroed(context, 5 * length, sizeof *arrays);
    if (!arrays)
        return WB_UNABLE;
    fraction s = {.f = {wb_modulus_of(prime), WB_PICK_SIMD(context, wb_dot_kernel)},
                  .p = arrays,
                  .q = arrays + length,
                  .next_p = arrays + 2 * length,
                  .next_q = arrays + 3 * length,
                  .mirror = arrays + 4 * length};
    for (size_t i = 0; i < count; i++)
        s.mirror[i] = terms[count - 1 - i];
    s.order = berlekamp_massey(&s.f, s.mirror, count, s.q, s.next_p, s.next_q);
    for (size_t i = 0; i < s.order; i++)
        s.p[i] = dot(&s.f, s.q, &s.mirror[count - 1 - i], i + 1);

    const unsigned threads =
        wb_threads_for(context, halving_seconds(context, (double)s.order, prime));
    for (; index > 0; index /= 2) {
        for (size_t i = 0; i <= s.order; i++)
            s.mirror[s.order - i] = i % 2 ? wb_minus(0, s.q[i], prime) : s.q[i];
        s.parity = index % 2;
        wb_parallel_for(threads, s.order / TERMS_PER_TASK + 1, halve, &s);
        WB_SWAP(s.p, s.next_p);
        WB_SWAP(s.q, s.next_q);
    }
    *term = s.p[0];
    return WB_OK;
}

wb_cost wb_recurrence_cost(const wb_context *context, double order, uint64_t index, uint64_t mod) {
    const double finding = order * (order * 2.5e-9 + 3e-7);
    const double jumping = wb_bit_length(index) * halving_seconds(context, order, mod);
    return (wb_cost){.seconds = 2e-6 + ((double)index < 2 * order ? 0 : finding + jumping),
                     .bytes = 96 * order + 40,
                     .unsupported = wb_is_prime(mod) ? NULL : "it needs a prime modulus"};
}
