// FFLAS-FFPACK: fgemm squares the matrix, and fgemv applies it to the vector.
#include "bench/peers/fflas.h"

#include <fflas-ffpack/fflas-ffpack-config.h>

#include <fflas-ffpack/fflas/fflas.h>
#include <givaro/modular-balanced.h>
#include <givaro/modular.h>

#include <utility>

extern "C" void openblas_set_num_threads(int threads);

namespace {

template <class Field>
void power(size_t n, size_t edges, const uint32_t *from, const uint32_t *to, uint64_t k,
           uint64_t mod, uint64_t *ways) {
    const Field field(static_cast<typename Field::Residu_t>(mod));
    auto matrix = FFLAS::fflas_new(field, n, n), square = FFLAS::fflas_new(field, n, n);
    auto vector = FFLAS::fflas_new(field, n, 1), product = FFLAS::fflas_new(field, n, 1);
    FFLAS::fzero(field, n, n, matrix, n);
    for (size_t e = 0; e < edges; e++)
        field.addin(matrix[from[e] * n + to[e]], field.one);
    for (size_t v = 0; v < n; v++)
        field.init(vector[v], static_cast<int64_t>(ways[v]));
    for (; k > 0; k /= 2) {
        if (k % 2 != 0) {
            FFLAS::fgemv(field, FFLAS::FflasTrans, n, n, field.one, matrix, n, vector, 1,
                         field.zero, product, 1);
            std::swap(vector, product);
        }
        if (k > 1) {
            FFLAS::fgemm(field, FFLAS::FflasNoTrans, FFLAS::FflasNoTrans, n, n, n, field.one,
                         matrix, n, matrix, n, field.zero, square, n);
            std::swap(matrix, square);
        }
    }
    for (size_t v = 0; v < n; v++)
        ways[v] =
            static_cast<uint64_t>(static_cast<int64_t>(vector[v]) + static_cast<int64_t>(mod)) %
            mod;
    FFLAS::fflas_delete(matrix, square, vector, product);
}

} // namespace

// Doubles go through BLAS, and are the faster field while many products fit in 53 bits. Balanced
// residues let four times as many products add up between reductions, but need an odd modulus.
void wb_fflas_power(size_t n, size_t edges, const uint32_t *from, const uint32_t *to, uint64_t k,
                    uint64_t mod, unsigned threads, uint64_t *ways) {
    openblas_set_num_threads(static_cast<int>(threads));
    if (mod < 1U << 24)
        power<Givaro::Modular<double>>(n, edges, from, to, k, mod, ways);
    else if (mod % 2 != 0)
        power<Givaro::ModularBalanced<int64_t>>(n, edges, from, to, k, mod, ways);
    else
        power<Givaro::Modular<int64_t>>(n, edges, from, to, k, mod, ways);
}
