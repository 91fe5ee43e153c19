/* One chunk of a strip. Lane l of vector v is row l * VECTORS + v, so paths go down from vector to
 * vector, and only one shuffle a step moves them across lanes.
 *
 * The cells are transposed only as far as whole lanes: a lane of a mask holds a byte for each of
 * several steps, and a load from the right address brings the wanted byte to the lane's top. */
#include "kernels/maze/flow.h"
#include "kernels/simd/lanes.h"

enum {
    VECTORS = WB_LANES == 16 ? 4 : 8,
    ROWS = VECTORS * WB_LANES,
    STEPS_PER_MASK = sizeof(wb_lane),
    MASKS = WB_CHUNK / STEPS_PER_MASK,
    PREFETCH_AHEAD = 3 * WB_CHUNK
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a lane's last byte must be its top");
_Static_assert((WB_BOTH & 15) == 2 && (WB_RIGHT & 15) == 2 && (WB_DOWN & 15) != 2 &&
                   (WB_WALL & 15) != 2,
               "a cell goes right if its low four bits are 2");
_Static_assert(WB_BOTH >> 4 == 4 && WB_DOWN >> 4 == 4 && WB_RIGHT >> 4 != 4 && WB_WALL >> 4 != 4,
               "a cell goes down if its high four bits are 4");

typedef struct {
    wb_lanes before; /* the first mask is loaded from a few bytes early */
    struct {
        wb_lanes right, down;
    } at[MASKS][VECTORS];
} masks;

WB_INLINE void make_masks(const char *const *cells, ptrdiff_t offset, masks *out) {
    for (size_t v = 0; v < VECTORS; v++) {
        WB_UNROLL for (size_t lane = 0; lane < WB_LANES; lane++)
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the grid
            __builtin_prefetch(
                (const void *)((uintptr_t)(cells[lane * VECTORS + v] + offset) + PREFETCH_AHEAD), 0,
                2);
        WB_UNROLL for (size_t mask = 0; mask < MASKS; mask += WB_PIECE_LANES) {
            wb_lanes letters[WB_PIECE_LANES];
            WB_UNROLL for (size_t i = 0; i < WB_PIECE_LANES; i++) letters[i] =
                wb_lanes_load_pieces(&cells[i * VECTORS + v], (size_t)WB_PIECE_LANES * VECTORS,
                                     offset + (ptrdiff_t)(mask * STEPS_PER_MASK));
            wb_lanes_transpose_pieces(letters);
            WB_UNROLL for (size_t i = 0; i < WB_PIECE_LANES; i++) {
                out->at[mask + i][v].right = (wb_lanes)(((wb_vu8)letters[i] & 15) == 2);
                out->at[mask + i][v].down = (wb_lanes)(((wb_vu8)letters[i] & 0xF0) == 0x40);
            }
        }
    }
}

WB_INLINE wb_lanes pass_on(wb_lanes paths, const wb_lanes *mask, size_t step) {
    return wb_lanes_keep(paths,
                         WB_LOAD(wb_lanes, (const char *)mask + step - (STEPS_PER_MASK - 1)));
}

#define ONE_LANE_UP(i) (((i) + WB_LANES - 1) % WB_LANES)
#define FIRST_FROM_SECOND(i) ((i) == 0 ? WB_LANES : (i))

static bool sweep(const char *const *cells, ptrdiff_t offset, void *state, void *flow,
                  uint64_t mod) {
    masks m;
    m.before = (wb_lanes){0};
    make_masks(cells, offset, &m);
    const wb_lanes modulus = (wb_lanes){0} + (wb_lane)mod;
    wb_lanes paths[VECTORS], any = {0};
    WB_UNROLL for (size_t v = 0; v < VECTORS; v++) paths[v] =
        WB_LOAD(wb_lanes, (wb_lanes *)state + v);

    wb_lane *column = flow;
    for (size_t mask = 0; mask < MASKS; mask++)
        WB_UNROLL for (size_t step = 0; step < STEPS_PER_MASK; step++, column++) {
            const wb_lanes last = pass_on(paths[VECTORS - 1], &m.at[mask][VECTORS - 1].down, step);
            const wb_lanes moved = WB_SHUFFLE(last, last, ONE_LANE_UP),
                           entering = (wb_lanes){0} + column[1];
            column[1 - ROWS] = moved[0];
            WB_UNROLL for (size_t i = 1; i <= VECTORS; i++) {
                const size_t v = VECTORS - i;
                const wb_lanes from_above =
                    v > 0 ? pass_on(paths[v - 1], &m.at[mask][v - 1].down, step)
                          : WB_SHUFFLE(moved, entering, FIRST_FROM_SECOND);
                paths[v] = wb_lanes_add_mod(pass_on(paths[v], &m.at[mask][v].right, step),
                                            from_above, modulus);
            }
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
