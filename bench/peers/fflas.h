#pragma once

#include <stddef.h>
#include <stdint.h>

#define WB_FFLAS_LIMIT (UINT64_C(1) << 31)

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces the row `ways` by ways * A^k, for the graph's adjacency matrix A. */
void wb_fflas_power(size_t n, size_t edges, const uint32_t *from, const uint32_t *to, uint64_t k,
                    uint64_t mod, unsigned threads, uint64_t *ways);

#ifdef __cplusplus
}
#endif
