/* FLINT as its expert would use it for a large k: the characteristic polynomial, x^k modulo that,
 * and the first n counts. */
#include <gmp.h> /* before FLINT, which then declares its conversions */

#include <flint/flint.h>
#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>
#include <flint/nmod.h>
#include <flint/nmod_mat.h>
#include <flint/nmod_poly.h>
#include <math.h>
#include <string.h>

#include "bench/peers/peers.h"
#include "kernels/arith/prime.h"
#include "kernels/walks/walks.h"

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    uint64_t *ways = wb_alloc(context, g.n, sizeof *ways),
             *next = wb_alloc(context, g.n, sizeof *next);
    if (!ways || !next)
        return WB_UNABLE;
    nmod_mat_t into; /* a row for each head of an edge */
    nmod_mat_init(into, g.n, g.n, g.mod);
    for (size_t e = 0; e < g.edges; e++)
        nmod_mat_entry(into, g.to[e], g.from[e]) =
            nmod_add(nmod_mat_entry(into, g.to[e], g.from[e]), 1, into->mod);
    nmod_poly_t f, inverse, power;
    nmod_poly_init(f, g.mod);
    nmod_poly_init(inverse, g.mod);
    nmod_poly_init(power, g.mod);
    nmod_mat_charpoly(f, into);
    nmod_poly_reverse(inverse, f, f->length);
    nmod_poly_inv_series(inverse, inverse, f->length);
    nmod_poly_powmod_x_ui_preinv(power, g.k, f, inverse);
    wb_walks_first_layer(&g, ways);
    answer->residue = 0;
    for (slong i = 0; i < power->length; i++) {
        answer->residue = nmod_add(
            answer->residue, nmod_mul(power->coeffs[i], wb_walks_total(&g, ways), f->mod), f->mod);
        if (g.edges < (size_t)g.n * g.n / 4) {
            memset(next, 0, g.n * sizeof *next);
            for (size_t e = 0; e < g.edges; e++)
                next[g.to[e]] = nmod_add(next[g.to[e]], ways[g.from[e]], f->mod);
        } else {
            nmod_mat_mul_nmod_vec(next, into, ways, g.n);
        }
        WB_SWAP(ways, next);
    }
    nmod_poly_clear(f);
    nmod_poly_clear(inverse);
    nmod_poly_clear(power);
    nmod_mat_clear(into);
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    return (wb_cost){.seconds = 1e-5 + pow(g.n, 3) * 3e-9 + g.n * log2((double)g.k + 2) * 1e-6,
                     .bytes = 24.0 * g.n * g.n,
                     .unsupported =
                         wb_is_prime(g.mod) ? NULL : "FLINT's fast method needs a prime"};
}

/* The coefficients of f are tiny beside those of the power, which suits the schoolbook remainder.
 */
static void power_of_x(fmpz_poly_t power, uint64_t k, const fmpz_poly_t f) {
    fmpz_poly_t square;
    fmpz_poly_init(square);
    fmpz_poly_one(power);
    for (unsigned bit = wb_bit_length(k); bit-- > 0;) {
        fmpz_poly_sqr(square, power);
        fmpz_poly_shift_left(square, square, (slong)(k >> bit & 1));
        fmpz_poly_rem_basecase(power, square, f);
    }
    fmpz_poly_clear(square);
}

static wb_status solve_whole(wb_context *context, const wb_instance *instance, double bits,
                             mpz_t count) {
    (void)context, (void)bits;
    const wb_walks g = wb_walks_of(instance);
    fmpz_mat_t matrix;
    fmpz_mat_init(matrix, g.n, g.n);
    for (size_t e = 0; e < g.edges; e++) {
        fmpz *entry = fmpz_mat_entry(matrix, g.from[e], g.to[e]);
        fmpz_add_ui(entry, entry, 1);
    }
    fmpz_poly_t f, power;
    fmpz_poly_init(f);
    fmpz_poly_init(power);
    fmpz_mat_charpoly(f, matrix);
    power_of_x(power, g.k, f);
    fmpz *ways = _fmpz_vec_init(g.n), *next = _fmpz_vec_init(g.n), sum = 0, term = 0;
    for (uint32_t v = 0; v < g.n; v++)
        fmpz_set_ui(&ways[v], wb_node_matches(g.source, v));
    for (slong i = 0; i < power->length; i++) {
        if (g.target == WB_ALL_NODES)
            _fmpz_vec_sum(&term, ways, g.n);
        fmpz_addmul(&sum, &power->coeffs[i], g.target == WB_ALL_NODES ? &term : &ways[g.target]);
        _fmpz_vec_zero(next, g.n);
        for (size_t e = 0; e < g.edges; e++)
            fmpz_add(&next[g.to[e]], &next[g.to[e]], &ways[g.from[e]]);
        WB_SWAP(ways, next);
    }
    fmpz_get_mpz(count, &sum);
    fmpz_clear(&sum);
    fmpz_clear(&term);
    _fmpz_vec_clear(ways, g.n);
    _fmpz_vec_clear(next, g.n);
    fmpz_poly_clear(f);
    fmpz_poly_clear(power);
    fmpz_mat_clear(matrix);
    return WB_OK;
}

static wb_cost estimate_whole(wb_context *context, const wb_instance *instance, double bits) {
    (void)context;
    const double n = wb_walks_of(instance).n;
    return (wb_cost){.seconds = 1e-5 + pow(n, 4) * 1e-10 + n * bits * 5e-9, .bytes = 2 * n * bits};
}

const wb_algorithm wb_flint_recurrence = {
    .name = "flint-recurrence",
    .time = "O(n^3 + n log n log k)",
    .space = "O(n^2)",
    .kind = WB_FOREIGN,
    .estimate = estimate,
    .solve = solve,
    .estimate_whole = estimate_whole,
    .solve_whole = solve_whole,
};
