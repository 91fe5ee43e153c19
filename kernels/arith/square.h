/* Squaring a matrix of residues, for any modulus. */
#pragma once

#include "kernels/arith/matrix.h"

enum { WB_MOST_PRIMES = 6 };

typedef struct {
    wb_modulus mod;
    wb_multiplier multiplier;
    wb_word *strassen_scratch; /* null where Strassen's method is not used */

    /* Wide moduli: the narrow primes over which the square is taken, or none at small orders. */
    size_t primes;
    wb_matrix reduced;
    struct {
        wb_modulus prime;
        wb_matrix square;
        uint64_t inverse; /* of the other primes' product, modulo this one */
        uint64_t others;  /* that product, modulo `mod` */
        double reciprocal;
    } parts[WB_MOST_PRIMES];
    uint64_t minus_product; /* of all the primes, modulo `mod` */
} wb_squarer;

/* Skipping the zeros of a `triangular` matrix saves more than Strassen's method would. */
wb_status wb_squarer_init(wb_context *context, size_t order, bool triangular, uint64_t mod,
                          wb_squarer *squarer);
void wb_square_matrix(const wb_squarer *squarer, wb_matrix matrix, wb_matrix square);

double wb_square_seconds(const wb_context *context, double order, bool triangular, uint64_t mod);
double wb_squarer_bytes(double order, uint64_t mod);
