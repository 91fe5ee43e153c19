/* Vectors of residues in lanes of WB_LANE_BITS bits, for kernels that only add. */
#pragma once

#include <string.h>

#include "kernels/simd/vector.h"

#if WB_LANE_BITS == 32
typedef uint32_t wb_lane;
typedef wb_vu32 wb_lanes;
typedef wb_vi32 wb_signed_lanes;
#else
typedef uint64_t wb_lane;
typedef wb_vu64 wb_lanes;
typedef wb_vi64 wb_signed_lanes;
#endif

#define WB_LANES_NAME(name) WB_SIMD_NAME(WB_JOIN(name, WB_LANE_BITS))
#define WB_LANES (WB_VECTOR_BYTES * 8 / WB_LANE_BITS)

/* f(0), f(1) and so on, one for each lane. */
#define WB_TWO(f, i) f(i), f((i) + 1)
#define WB_FOUR(f, i) WB_TWO(f, i), WB_TWO(f, (i) + 2)
#define WB_EIGHT(f, i) WB_FOUR(f, i), WB_FOUR(f, (i) + 4)
#if WB_LANES == 2
#define WB_EACH_LANE(f) WB_TWO(f, 0)
#elif WB_LANES == 4
#define WB_EACH_LANE(f) WB_FOUR(f, 0)
#elif WB_LANES == 8
#define WB_EACH_LANE(f) WB_EIGHT(f, 0)
#else
#define WB_EACH_LANE(f) WB_EIGHT(f, 0), WB_EIGHT(f, 8)
#endif

/* Lane i of the result is lane f(i) of a followed by b. */
#ifdef __clang__
#define WB_SHUFFLE(a, b, f) __builtin_shufflevector(a, b, WB_EACH_LANE(f))
#else
#define WB_SHUFFLE(a, b, f) __builtin_shuffle(a, b, (wb_lanes){WB_EACH_LANE(f)})
#endif

WB_INLINE wb_lanes wb_lanes_add_mod(wb_lanes a, wb_lanes b, wb_lanes mod) {
#if WB_LANE_BITS == 32
    return wb_reduce_once(a + b, mod);
#else
    return wb_add_mod_64(a, b, mod);
#endif
}

/* Keeps the lanes of `values` where the top bit of `mask` is set, and zeroes the others. */
WB_INLINE wb_lanes wb_lanes_keep(wb_lanes values, wb_lanes mask) {
#if WB_VECTOR_BYTES == 32 && WB_LANE_BITS == 32
    return (wb_lanes)_mm256_blendv_ps(_mm256_setzero_ps(), (__m256)values, (__m256)mask);
#elif WB_VECTOR_BYTES == 32
    return (wb_lanes)_mm256_blendv_pd(_mm256_setzero_pd(), (__m256d)values, (__m256d)mask);
#else
    return values & (wb_lanes)((wb_signed_lanes)mask >> (WB_LANE_BITS - 1));
#endif
}

/* Separate loads: on AMD, and on Intel with current microcode, gather instructions are slower. */
WB_INLINE wb_lanes wb_lanes_gather(const wb_lane *values, const uint32_t *indices) {
#define WB_GATHERED(i) values[indices[i]]
    return (wb_lanes){WB_EACH_LANE(WB_GATHERED)};
}

WB_INLINE bool wb_lanes_any(wb_lanes values) {
    uint64_t bits = 0;
    for (size_t i = 0; i < WB_WORDS; i++)
        bits |= ((wb_vu64)values)[i];
    return bits != 0;
}

/* The 16 bytes at `offset` from each of rows[0], rows[step], rows[2 step] and so on. */
WB_INLINE wb_lanes wb_lanes_load_pieces(const char *const *rows, size_t step, ptrdiff_t offset) {
#define WB_PIECE(i) _mm_loadu_si128((const void *)(rows[(i)*step] + offset))
#if WB_VECTOR_BYTES == 64
    const __m256i low = _mm256_set_m128i(WB_PIECE(1), WB_PIECE(0));
    const __m256i high = _mm256_set_m128i(WB_PIECE(3), WB_PIECE(2));
    return (wb_lanes)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
#elif WB_VECTOR_BYTES == 32
    return (wb_lanes)_mm256_set_m128i(WB_PIECE(1), WB_PIECE(0));
#else
    (void)step;
    return WB_LOAD(wb_lanes, rows[0] + offset);
#endif
}

enum { WB_PIECE_LANES = 128 / WB_LANE_BITS };

/* Transposes the square of lanes that the vectors form within each 16-byte piece. */
WB_INLINE void wb_lanes_transpose_pieces(wb_lanes vectors[WB_PIECE_LANES]) {
#define WB_ZIP_LOW(i) ((i) - (i) % WB_PIECE_LANES + (i) % WB_PIECE_LANES / 2 + (i) % 2 * WB_LANES)
#define WB_ZIP_HIGH(i) (WB_ZIP_LOW(i) + WB_PIECE_LANES / 2)
    WB_UNROLL for (size_t round = 1; round < WB_PIECE_LANES; round *= 2) {
        wb_lanes zipped[WB_PIECE_LANES];
        WB_UNROLL for (size_t i = 0; i < WB_PIECE_LANES / 2; i++) {
            zipped[2 * i] = WB_SHUFFLE(vectors[i], vectors[i + WB_PIECE_LANES / 2], WB_ZIP_LOW);
            zipped[2 * i + 1] =
                WB_SHUFFLE(vectors[i], vectors[i + WB_PIECE_LANES / 2], WB_ZIP_HIGH);
        }
        WB_UNROLL for (size_t i = 0; i < WB_PIECE_LANES; i++) vectors[i] = zipped[i];
    }
}
