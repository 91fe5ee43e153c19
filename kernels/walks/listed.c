/* The engine for few steps or tiny graphs, where no index would pay for itself: it pushes along the
 * edge list as given, in lanes half the size of the plain algorithm's where the modulus allows. */
#include <math.h>
#include <string.h>

#include "kernels/arith/modulus.h"
#include "kernels/walks/series.h"

static wb_status prepare(wb_context *context, const wb_walks *g, wb_layers *layers) {
    (void)context;
    layers->engine = (void *)g;
    return WB_OK;
}

static void step(void *shared, size_t task, unsigned thread) {
    (void)task, (void)thread;
    const wb_layers *layers = shared;
    const wb_walks g = *(const wb_walks *)layers->engine;
    memset(layers->next, 0, g.n * layers->lane_bytes);
    if (layers->lane_bytes == 8) {
        const uint64_t *now = layers->now;
        uint64_t *next = layers->next;
        for (size_t e = 0; e < g.edges; e++)
            next[g.to[e]] = wb_plus(next[g.to[e]], now[g.from[e]], g.mod);
        return;
    }
    const uint32_t *now = layers->now, mod = (uint32_t)g.mod;
    uint32_t *next = layers->next;
    for (size_t e = 0; e < g.edges; e++) {
        const uint32_t sum = next[g.to[e]] + now[g.from[e]];
        next[g.to[e]] = WB_MIN(sum, sum - mod);
    }
}

static double step_seconds(const wb_context *context, const wb_walks *g) {
    (void)context;
    return wb_walks_layer_seconds(g) * (wb_fits_32_bit_lanes(g->mod) ? 0.8 : 1);
}

static double nothing(const wb_walks *g) {
    (void)g;
    return 0;
}

const wb_walks_engine wb_listed_engine = {step_seconds, nothing, nothing, prepare, NULL, step};
