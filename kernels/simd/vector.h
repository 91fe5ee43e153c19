/* The vectors of the instruction set being compiled, and the few operations that the compiler's
 * vector extension lacks. Portable vectors have 128 bits: SSE2 on x86-64, NEON on aarch64. */
#pragma once

#include "kernels/simd/dispatch.h"

#define WB_JOIN_EXPANDED(a, b) a##_##b
#define WB_JOIN(a, b) WB_JOIN_EXPANDED(a, b)

#if defined(WB_BUILD_AVX512)
#define WB_VECTOR_BYTES 64
#define WB_SIMD_NAME(name) WB_JOIN(name, avx512)
#define WB_X86(operation) _mm512_##operation
#define WB_NATIVE __m512i
#elif defined(WB_BUILD_AVX2)
#define WB_VECTOR_BYTES 32
#define WB_SIMD_NAME(name) WB_JOIN(name, avx2)
#define WB_X86(operation) _mm256_##operation
#define WB_NATIVE __m256i
#else
#define WB_VECTOR_BYTES 16
#define WB_SIMD_NAME(name) WB_JOIN(name, portable)
#ifdef __SSE2__
#define WB_X86(operation) _mm_##operation
#define WB_NATIVE __m128i
#endif
#endif

#if defined(WB_BUILD_AVX512) && defined(WB_EMULATE_AVX512)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#undef _mm512_madd_epi16 /* SIMDe 0.7.4 gives this alias four parameters */
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#elif defined(WB_X86)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define WB_INLINE static inline __attribute__((always_inline))
#define WB_UNROLL _Pragma("GCC unroll 32")

#define WB_VECTOR __attribute__((vector_size(WB_VECTOR_BYTES)))
typedef uint8_t wb_vu8 WB_VECTOR;
typedef int16_t wb_vi16 WB_VECTOR;
typedef uint16_t wb_vu16 WB_VECTOR;
typedef int32_t wb_vi32 WB_VECTOR;
typedef uint32_t wb_vu32 WB_VECTOR;
typedef uint64_t wb_vu64 WB_VECTOR;
typedef double wb_vf64 WB_VECTOR;

enum { WB_WORDS = WB_VECTOR_BYTES / 8 }; /* the 64-bit lanes of a vector */

/* Any address, any element type. */
typedef struct __attribute__((packed, may_alias)) {
    wb_vu64 bits;
} wb_unaligned;
#define WB_LOAD(type, address) ((type)((const wb_unaligned *)(address))->bits)
#define WB_STORE(address, vector) (((wb_unaligned *)(address))->bits = (wb_vu64)(vector))

/* Hides where a value came from, so that the compiler leaves the operations on it as written. Left
 * to itself, GCC regroups long sums until they spill, and splits blends and shuffles in two. */
WB_INLINE wb_vu64 wb_opaque(wb_vu64 values) {
#if defined(__x86_64__) && (WB_VECTOR_BYTES < 64 || defined(__AVX512F__))
    __asm__("" : "+v"(values));
#endif
    return values;
}

/* The 64-bit products of the low halves of the lanes. */
WB_INLINE wb_vu64 wb_multiply_low(wb_vu64 a, wb_vu64 b) {
#if defined(WB_X86)
    return (wb_vu64)WB_X86(mul_epu32)((WB_NATIVE)a, (WB_NATIVE)b);
#elif defined(__aarch64__)
    return (wb_vu64)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
#else
    return (a & UINT32_MAX) * (b & UINT32_MAX);
#endif
}

/* Takes `bound` from each lane that reaches it. Needs value < 2 bound <= 2^32, or bound = 0. */
WB_INLINE wb_vu32 wb_reduce_once(wb_vu32 value, wb_vu32 bound) {
    const wb_vu32 less = value - bound;
#if WB_VECTOR_BYTES > 16
    return (wb_vu32)WB_X86(min_epu32)((WB_NATIVE)value, (WB_NATIVE)less);
#else
    return less + (bound & (wb_vu32)((wb_vi32)less >> 31));
#endif
}

/* (a + b) mod `mod` for reduced lanes and any modulus. */
WB_INLINE wb_vu64 wb_add_mod_64(wb_vu64 a, wb_vu64 b, wb_vu64 mod) {
    const wb_vu64 room = mod - b;
    return a - room + (mod & (wb_vu64)(a < room));
}

/* Multiplies 16-bit lanes, and adds the products in pairs. */
WB_INLINE wb_vi32 wb_multiply_pairs(wb_vi16 a, wb_vi16 b) {
#if defined(WB_X86)
    return (wb_vi32)WB_X86(madd_epi16)((WB_NATIVE)a, (WB_NATIVE)b);
#else /* no lane is negative where this is used */
    const wb_vi32 x = (wb_vi32)a, y = (wb_vi32)b;
    return (x & 0xFFFF) * (y & 0xFFFF) + (x >> 16) * (y >> 16);
#endif
}

/* a * b + c, fused where the instruction set can. */
WB_INLINE wb_vf64 wb_multiply_add(wb_vf64 a, wb_vf64 b, wb_vf64 c) {
#if WB_VECTOR_BYTES > 16
    return WB_X86(fmadd_pd)(a, b, c);
#else
    return a * b + c;
#endif
}
