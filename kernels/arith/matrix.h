/* Square matrices of 64-bit words, residues or doubles, and the blocked product that both share. */
#pragma once

#include "kernels/arith/modulus.h"
#include "kernels/simd/dispatch.h"

typedef uint64_t __attribute__((may_alias)) wb_word;

/* Also a view of a square part of a larger matrix. */
typedef struct {
    wb_word *words;
    size_t order, stride;
} wb_matrix;

static inline wb_word *wb_matrix_row(wb_matrix matrix, size_t row) {
    return &matrix.words[row * matrix.stride];
}

/* Rows and vectors are padded with zeros to a multiple of this, as is the number of rows. */
enum { WB_MATRIX_PADDING = 8 };

/* All zeros. Its order is at least `order`: large enough for a tile, and even enough to halve. */
wb_status wb_matrix_new(wb_context *context, size_t order, wb_matrix *matrix);
size_t wb_matrix_padded_order(const wb_context *context, size_t order);
double wb_matrix_bytes(double order);

/* The micro-kernels for one kind of element. `mod` is narrow, or unused for doubles. */
typedef struct {
    /* One tile of c = a * b, where b is packed as `depth` rows of a tile's width. */
    void (*tile)(size_t depth, const wb_word *a, size_t a_stride, const wb_word *b, wb_word *c,
                 size_t c_stride, const wb_modulus *mod);
    /* product = vector * matrix, over a whole matrix from wb_matrix_new. */
    void (*row)(const wb_word *vector, wb_matrix matrix, wb_word *product, const wb_modulus *mod);
} wb_element_kernels;

typedef struct {
    size_t tile_rows, tile_columns;
    wb_element_kernels narrow, real;
    /* c = a + b or a - b, for `count` residues of any modulus. c may be a or b. */
    void (*add)(const wb_word *a, const wb_word *b, wb_word *c, size_t count, bool subtract,
                uint64_t mod);
    /* c = a * factor, reduced by a narrow modulus, over `count` words and their padding. Either the
     * factor is 1, or it and a are reduced. */
    void (*scale)(const wb_word *a, uint64_t factor, wb_word *c, size_t count,
                  const wb_modulus *mod);
} wb_matrix_kernels;

WB_DECLARE_SIMD(wb_matrix_kernels, wb_matrix_kernels);

/* The kernels, threads and scratch memory for products up to a given order. */
typedef struct {
    const wb_matrix_kernels *kernels;
    const wb_element_kernels *element;
    unsigned threads;
    size_t panel_words;
    wb_word *panels; /* panel_words for each thread */
    struct wb_span *row_spans;
} wb_multiplier;

wb_status wb_multiplier_init(wb_context *context, size_t order, bool real,
                             wb_multiplier *multiplier);

/* c = a * b by the classical method, skipping the zeros outside a band or triangle. c overlaps
 * neither. */
void wb_matrix_multiply(const wb_multiplier *multiplier, wb_matrix a, wb_matrix b, wb_matrix c,
                        const wb_modulus *mod);
double wb_matrix_multiply_seconds(const wb_context *context, double order);
double wb_matrix_row_seconds(const wb_context *context, double order);

/* Strassen-Winograd over that product, for a narrow modulus. `scratch` holds order^2 words. */
void wb_strassen_multiply(const wb_multiplier *multiplier, wb_matrix a, wb_matrix b, wb_matrix c,
                          const wb_modulus *mod, wb_word *scratch);
unsigned wb_strassen_levels(size_t order);

/* How often to square on the way to vector * matrix^exponent: once the exponent left is small,
 * products with the vector are cheaper than another squaring. */
typedef struct {
    unsigned squarings;
    double seconds;
} wb_power_plan;

wb_power_plan wb_plan_power(uint64_t exponent, double square_seconds, double row_seconds);
