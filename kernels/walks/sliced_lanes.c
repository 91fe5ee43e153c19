#include "kernels/simd/lanes.h"
#include "kernels/walks/series.h"

enum { VECTORS = WB_SLICE / WB_LANES };

static void sum_slices(const uint32_t *sources, const uint32_t *start, size_t slices,
                       const void *values, void *sums, uint64_t mod) {
    const wb_lanes modulus = (wb_lanes){0} + (wb_lane)mod;
    const uint32_t *line = &sources[(size_t)start[0] * WB_SLICE];
    for (size_t slice = 0; slice < slices; slice++) {
        wb_lanes sum[VECTORS];
        WB_UNROLL for (size_t i = 0; i < VECTORS; i++) sum[i] = (wb_lanes){0};
        for (const uint32_t *end = &sources[(size_t)start[slice + 1] * WB_SLICE]; line < end;
             line += WB_SLICE) {
            __builtin_prefetch(line + WB_SLICED_PREFETCH);
            WB_UNROLL for (size_t i = 0; i < VECTORS; i++) sum[i] =
                wb_lanes_add_mod(sum[i], wb_lanes_gather(values, line + i * WB_LANES), modulus);
        }
        WB_UNROLL for (size_t i = 0; i < VECTORS; i++)
            WB_STORE((wb_lane *)sums + slice * WB_SLICE + i * WB_LANES, sum[i]);
    }
}

const wb_sliced_kernel WB_LANES_NAME(wb_sliced_kernel) = {sum_slices};
