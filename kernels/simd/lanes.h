/* Vectors of residues in lanes of WB_LANE_BITS bits, for kernels that only add. */
#pragma once

#include "kernels/simd/vector.h"

#if WB_LANE_BITS == 32
typedef uint32_t wb_lane;
typedef wb_vu32 wb_lanes;
#else
typedef uint64_t wb_lane;
typedef wb_vu64 wb_lanes;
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

WB_INLINE wb_lanes wb_lanes_with_first(wb_lanes values, wb_lane first) {
#define WB_FIRST_FROM_SECOND(i) ((i) == 0 ? WB_LANES : (i))
    const wb_lanes spread = (wb_lanes)wb_opaque((wb_vu64)((wb_lanes){0} + first));
    return WB_SHUFFLE(values, spread, WB_FIRST_FROM_SECOND);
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
