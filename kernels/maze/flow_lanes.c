/* One chunk of a strip. Lane l of vector v is row l * VECTORS + v, so paths go down from vector to
 * vector, and only one shuffle a step moves them across lanes.
 *
 * The cells are never transposed. Each row of a vector adds its own bit to a row of bytes, which
 * gives, for each step, the set of lanes that may go right and the set that may go down. */
#include "kernels/maze/flow.h"
#include "kernels/simd/lanes.h"

/* Enough vectors to hide the latency of a step. */
enum { VECTORS = WB_LANES == 16 ? 4 : 6, ROWS = VECTORS * WB_LANES };

_Static_assert((WB_BOTH & 15) == 2 && (WB_RIGHT & 15) == 2 && (WB_DOWN & 15) == 4 &&
                   (WB_WALL & 15) == 3,
               "a cell goes right if its low four bits are 2");
_Static_assert(WB_BOTH >> 4 == 4 && WB_DOWN >> 4 == 4 && WB_RIGHT >> 4 == 5 && WB_WALL >> 4 == 2,
               "a cell goes down if its high four bits are 4");

/* These give `bit` for the letters that allow the move, and 0 for the others. */
#if WB_VECTOR_BYTES > 16
WB_INLINE wb_vu8 look_up(uint64_t first_eight,
                         wb_vu8 indices) { /* by the low four bits; 0 from 128 on */
    return (wb_vu8)WB_X86(shuffle_epi8)((WB_NATIVE)((wb_vu64){0} + first_eight),
                                        (WB_NATIVE)indices);
}

WB_INLINE wb_vu8 goes_right(wb_vu8 letters, uint64_t bit) {
    return look_up(bit << 16, letters);
}

WB_INLINE wb_vu8 goes_down(wb_vu8 letters, uint64_t bit) {
    return look_up(bit << 16 | bit << 32, letters + 0x30); /* which takes R past 128 */
}
#else
WB_INLINE wb_vu8 goes_right(wb_vu8 letters, uint64_t bit) {
    return (wb_vu8)((letters & 15) == 2) & (uint8_t)bit;
}

WB_INLINE wb_vu8 goes_down(wb_vu8 letters, uint64_t bit) {
    return (wb_vu8)((letters & 0xF0) == 0x40) & (uint8_t)bit;
}
#endif

/* A selector is a set of lanes in the form that `keep` wants: a mask register's bits with AVX-512,
 * and otherwise the offset of a ready-made mask, so that selecting is a single AND from memory. */
#if WB_VECTOR_BYTES == 64
enum { SELECTOR_SCALE = 1 };

WB_INLINE wb_lanes keep(wb_lanes values, uint16_t selector) {
#if WB_LANE_BITS == 32
    return (wb_lanes)_mm512_maskz_mov_epi32(selector, (__m512i)values);
#else
    return (wb_lanes)_mm512_maskz_mov_epi64((uint8_t)selector, (__m512i)values);
#endif
}
#else
#define LANE(set, l) (0 - (wb_lane)((set) >> (l)&1))
#define MASK(s)                                                                                    \
    {                                                                                              \
        LANE(s, 0), LANE(s, 1), LANE(s, 2), LANE(s, 3), LANE(s, 4), LANE(s, 5), LANE(s, 6),        \
            LANE(s, 7)                                                                             \
    }
#define MASKS_4(s) MASK(s), MASK((s) + 1), MASK((s) + 2), MASK((s) + 3)
#define MASKS_16(s) MASKS_4(s), MASKS_4((s) + 4), MASKS_4((s) + 8), MASKS_4((s) + 12)
#define MASKS_64(s) MASKS_16(s), MASKS_16((s) + 16), MASKS_16((s) + 32), MASKS_16((s) + 48)
static const _Alignas(64) wb_lane MASKS[][8] = {MASKS_64(0), MASKS_64(64), MASKS_64(128),
                                                MASKS_64(192)};
enum { SELECTOR_SCALE = sizeof MASKS[0] };

WB_INLINE wb_lanes keep(wb_lanes values, uint16_t selector) {
    return values & WB_LOAD(wb_lanes, (const char *)MASKS + selector);
}
#endif

typedef struct {
    _Alignas(64) uint16_t right[VECTORS][WB_CHUNK], down[VECTORS][WB_CHUNK];
} selectors;

/* Widens the bytes for lanes 0 to 7 and for 8 to 15: the even steps first, then the odd ones. */
WB_INLINE void store_selectors(uint16_t *out, const wb_vu8 bytes[2]) {
    const wb_vu16 low = (wb_vu16)bytes[0], high = (wb_vu16)bytes[1];
    WB_STORE(out, ((low & 0xFF) | high << 8) * SELECTOR_SCALE);
    WB_STORE(out + WB_CHUNK / 2, (low >> 8 | (high & 0xFF00)) * SELECTOR_SCALE);
}
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the low byte of a pair is the even step");

/* Each row is read in one go: where the width is a power of two, all rows share a set of the cache.
 */
WB_INLINE void make_selectors(const char *const *cells, ptrdiff_t offset, size_t v,
                              selectors *out) {
    enum { PARTS = WB_CHUNK / WB_VECTOR_BYTES };
    wb_vu8 right[PARTS][2] = {{{0}}}, down[PARTS][2] = {{{0}}};
    WB_UNROLL for (size_t lane = 0; lane < WB_LANES; lane++)
        WB_UNROLL for (size_t part = 0; part < PARTS; part++) {
        const wb_vu8 letters = (wb_vu8)wb_opaque(
            WB_LOAD(wb_vu64, cells[lane * VECTORS + v] + offset + part * WB_VECTOR_BYTES));
        right[part][lane / 8] |= goes_right(letters, 1U << lane % 8);
        down[part][lane / 8] |= goes_down(letters, 1U << lane % 8);
    }
    WB_UNROLL for (size_t part = 0; part < PARTS; part++) {
        store_selectors(&out->right[v][part * WB_VECTOR_BYTES / 2], right[part]);
        store_selectors(&out->down[v][part * WB_VECTOR_BYTES / 2], down[part]);
    }
}

#define ONE_LANE_UP(i) (((i) + WB_LANES - 1) % WB_LANES)

WB_INLINE void take_step(wb_lanes paths[VECTORS], const selectors *s, size_t at, wb_lane *column,
                         wb_lanes modulus) {
    const wb_lanes last = keep(paths[VECTORS - 1], s->down[VECTORS - 1][at]);
    const wb_lanes moved = (wb_lanes)wb_opaque((wb_vu64)WB_SHUFFLE(last, last, ONE_LANE_UP));
    column[1 - ROWS] = moved[0];
    WB_UNROLL for (size_t i = 1; i <= VECTORS; i++) {
        const size_t v = VECTORS - i;
        const wb_lanes from_above =
            v > 0 ? keep(paths[v - 1], s->down[v - 1][at]) : wb_lanes_with_first(moved, column[1]);
        paths[v] = wb_lanes_add_mod(keep(paths[v], s->right[v][at]), from_above, modulus);
    }
}

/* Through an integer, since the address may be past the grid. */
WB_INLINE void prefetch(const char *cell, size_t ahead) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)((uintptr_t)cell + ahead), 0, 2);
}

static bool sweep(const char *const *cells, ptrdiff_t offset, size_t chunks, void *state,
                  void *flow, uint64_t mod) {
    /* A few rows at a time, all the way along: a whole strip's would evict each other from the
     * cache. */
    selectors s[WB_MOST_CHUNKS];
    for (size_t v = 0; v < VECTORS; v++)
        for (size_t chunk = 0; chunk < chunks; chunk++)
            make_selectors(cells, offset + (ptrdiff_t)(chunk * WB_CHUNK), v, &s[chunk]);
    const wb_lanes modulus = (wb_lanes){0} + (wb_lane)mod;
    wb_lanes paths[VECTORS], any = {0};
    WB_UNROLL for (size_t v = 0; v < VECTORS; v++) paths[v] =
        WB_LOAD(wb_lanes, (wb_lanes *)state + v);

    /* Each pair of steps prefetches two lines of the next sweep, so requests never queue up. */
    const size_t length = chunks * WB_CHUNK;
    wb_lane *column = flow;
    for (size_t chunk = 0, row = 0, line = 0; chunk < chunks; chunk++)
        for (size_t pair = 0; pair < WB_CHUNK / 2; pair++, column += 2) {
            WB_UNROLL for (size_t i = 0; i < 2; i++) {
                if (row < ROWS)
                    prefetch(cells[row] + offset, length + line + WB_CHUNK);
                line = line + WB_CHUNK < length ? line + WB_CHUNK : 0;
                row += line == 0;
            }
            take_step(paths, &s[chunk], pair, column, modulus);
            take_step(paths, &s[chunk], pair + WB_CHUNK / 2, column + 1, modulus);
        }

    WB_UNROLL for (size_t v = 0; v < VECTORS; v++) {
        WB_STORE((wb_lanes *)state + v, paths[v]);
        any |= paths[v];
    }
    return wb_lanes_any(any);
}

static bool any(const void *flow) {
    wb_lanes bits = {0};
    WB_UNROLL for (size_t i = 0; i < WB_CHUNK; i += WB_LANES) bits |=
        WB_LOAD(wb_lanes, (const wb_lane *)flow + i);
    return wb_lanes_any(bits);
}

const wb_strip_kernel WB_LANES_NAME(wb_strip_kernel) = {ROWS, sizeof(wb_lane), sweep, any};
