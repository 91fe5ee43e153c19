/* The engine for dense graphs. The adjacency matrix holds 16-bit counts and the layer is cut into
 * 15-bit digits, so a step runs on the 16-bit multipliers, whatever the modulus, and reads nothing
 * at random. */
#include <math.h>

#include "kernels/arith/modulus.h"
#include "kernels/walks/series.h"

enum { ROWS_PER_TASK = 64, PAIR_BITS = 2 * WB_DIGIT_BITS };

typedef struct {
    const wb_dense_kernel *kernel;
    wb_modulus mod;
    size_t rows, columns, pairs;
    int16_t *matrix; /* one row for each head of an edge */
    int16_t *digits; /* 2 * pairs rows, the least significant first */
} dense;

static size_t digit_pairs(uint64_t mod) {
    return wb_divide_up(wb_bit_length((mod - 1) | 1), PAIR_BITS);
}

static wb_status prepare(wb_context *context, const wb_walks *g, wb_layers *layers) {
    const uint64_t mark = wb_mark(context);
    dense *d = wb_alloc(context, 1, sizeof *d);
    uint16_t *degree = wb_alloc_zeroed(context, g->n, sizeof *degree);
    if (!d || !degree)
        return WB_UNABLE;
    *d = (dense){.kernel = WB_PICK_SIMD(context, wb_dense_kernel),
                 .mod = wb_modulus_of(g->mod),
                 .rows = wb_round_up(g->n, WB_DENSE_ROWS),
                 .columns = wb_round_up(g->n, WB_DENSE_COLUMNS),
                 .pairs = digit_pairs(g->mod)};
    d->matrix = wb_alloc_zeroed(context, d->rows * d->columns, sizeof *d->matrix);
    d->digits = wb_alloc_zeroed(context, 2 * d->pairs * d->columns, sizeof *d->digits);
    if (!d->matrix || !d->digits)
        return WB_UNABLE;
    for (size_t e = 0; e < g->edges; e++) {
        if (++degree[g->to[e]] > INT16_MAX) { /* a row's sum of products could pass 2^30 */
            wb_release(context, mark);
            return WB_OK;
        }
        d->matrix[g->to[e] * d->columns + g->from[e]]++;
    }
    layers->length = d->rows;
    layers->tasks = wb_divide_up(d->rows, ROWS_PER_TASK);
    layers->engine = d;
    return WB_OK;
}

static void cut_into_digits(const wb_layers *layers) {
    const dense *d = layers->engine;
    for (size_t digit = 0; digit < 2 * d->pairs && digit * WB_DIGIT_BITS < 8 * layers->lane_bytes;
         digit++)
        for (size_t v = 0; v < d->rows; v++)
            d->digits[digit * d->columns + v] =
                (int16_t)(wb_lane_get(layers->now, layers->lane_bytes, v) >> digit * WB_DIGIT_BITS &
                          INT16_MAX);
}

static void step(void *shared, size_t task, unsigned thread) {
    (void)thread;
    const wb_layers *layers = shared;
    const dense d = *(const dense *)layers->engine;
    for (size_t row = task * ROWS_PER_TASK; row < WB_MIN(d.rows, (task + 1) * ROWS_PER_TASK);
         row += WB_DENSE_ROWS) {
        wb_u128 totals[WB_DENSE_ROWS] = {0}; /* below 2^15 mod */
        for (size_t pair = d.pairs; pair-- > 0;) {
            const int16_t *low = &d.digits[2 * pair * d.columns];
            uint64_t sums[WB_DENSE_ROWS];
            d.kernel->multiply(&d.matrix[row * d.columns], d.columns, low, low + d.columns, sums);
            for (size_t i = 0; i < WB_DENSE_ROWS; i++)
                totals[i] = (totals[i] << PAIR_BITS) + sums[i];
        }
        for (size_t i = 0; i < WB_DENSE_ROWS; i++)
            wb_lane_set(layers->next, layers->lane_bytes, row + i, wb_reduce(totals[i], &d.mod));
    }
}

static double index_bytes(const wb_walks *g) {
    return 2 * (g->n + 16.0) * (double)wb_round_up(g->n, WB_DENSE_COLUMNS);
}

static double step_seconds(const wb_context *context, const wb_walks *g) {
    if (index_bytes(g) > 16.0 * (double)g->edges) /* twice the instance */
        return INFINITY;
    const double multiplying = wb_simd_seconds(context, index_bytes(g) * 1.4e-11);
    return 2e-8 + (double)digit_pairs(g->mod) * (multiplying + g->n * 3e-9) + g->n * 3e-9;
}

static double setup_seconds(const wb_walks *g) {
    return 2e-7 + 2 * wb_walks_layer_seconds(g);
}

const wb_walks_engine wb_dense_engine = {step_seconds, setup_seconds,   index_bytes,
                                         prepare,      cut_into_digits, step};
