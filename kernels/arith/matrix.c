/* The blocking loops of the matrix product, after BLIS. Each task packs some columns of b into
 * panels that stay in the L2 cache, and runs every tile's worth of a's rows across them. A ragged
 * last tile moves back to overlap its neighbour, so the micro-kernel has no edge cases. */
#include "kernels/arith/matrix.h"

#include <math.h>
#include <string.h>

#include "core/parallel.h"

enum { PANEL_CACHE_WORDS = 16 << 10, MOST_PANELS = 8 };

/* The stretch of the inner dimension outside which some rows or columns hold only zeros. */
typedef struct wb_span {
    size_t first, end;
} span;

size_t wb_matrix_padded_order(const wb_context *context, size_t order) {
    const size_t tile = WB_PICK_SIMD(context, wb_matrix_kernels)->tile_columns;
    return wb_round_up(WB_MAX(order, tile), (size_t)1 << wb_strassen_levels(order));
}

wb_status wb_matrix_new(wb_context *context, size_t order, wb_matrix *matrix) {
    order = wb_matrix_padded_order(context, order);
    const size_t rows = wb_round_up(order, WB_MATRIX_PADDING);
    const size_t stride =
        rows | WB_MATRIX_PADDING; /* an odd number of cache lines uses every set */
    *matrix = (wb_matrix){wb_alloc_zeroed(context, wb_size_product(rows, stride), sizeof(wb_word)),
                          order, stride};
    return matrix->words ? WB_OK : WB_UNABLE;
}

double wb_matrix_bytes(double order) {
    return 8 * (order + 16) * (order + 24);
}

wb_status wb_multiplier_init(wb_context *context, size_t order, bool real,
                             wb_multiplier *multiplier) {
    const wb_matrix_kernels *kernels = WB_PICK_SIMD(context, wb_matrix_kernels);
    const size_t panel = order * kernels->tile_columns;
    const size_t panels = WB_MIN(MOST_PANELS, WB_MAX(PANEL_CACHE_WORDS / panel, 4)) + 1;
    *multiplier = (wb_multiplier){
        .kernels = kernels,
        .element = real ? &kernels->real : &kernels->narrow,
        .threads = wb_threads_for(context, wb_matrix_multiply_seconds(context, (double)order)),
        .panel_words = wb_round_up(panel * WB_MIN(panels, order / kernels->tile_columns + 1), 8)};
    multiplier->panels =
        wb_alloc(context, multiplier->panel_words * multiplier->threads, sizeof(wb_word));
    multiplier->row_spans = wb_alloc(context, order / kernels->tile_rows + 1, sizeof(span));
    return multiplier->panels && multiplier->row_spans ? WB_OK : WB_UNABLE;
}

static bool all_zero(const wb_word *words, size_t count, size_t step) {
    for (size_t i = 0; i < count; i++)
        if (words[i * step])
            return false;
    return true;
}

/* Of `depth` slices, `along` apart, each of `width` words that are `across` apart. */
static span nonzero_span(const wb_word *words, size_t depth, size_t along, size_t width,
                         size_t across) {
    span found = {0, depth};
    while (found.end > 0 && all_zero(&words[(found.end - 1) * along], width, across))
        found.end--;
    while (found.first < found.end && all_zero(&words[found.first * along], width, across))
        found.first++;
    return found;
}

typedef struct {
    const wb_multiplier *multiplier;
    wb_matrix a, b, c;
    const wb_modulus *mod;
    size_t tasks;
} product;

static size_t tile_start(size_t index, size_t size, size_t order) {
    return WB_MIN(index * size, order - size);
}

static void multiply_columns(void *shared, size_t task, unsigned thread) {
    const product *p = shared;
    const wb_multiplier *m = p->multiplier;
    const size_t n = p->a.order, height = m->kernels->tile_rows, width = m->kernels->tile_columns;
    /* The ragged panel goes to the task that has the panel it overlaps. */
    const size_t first = task * (n / width) / p->tasks;
    const size_t end =
        task + 1 < p->tasks ? (task + 1) * (n / width) / p->tasks : wb_divide_up(n, width);
    wb_word *panels = &m->panels[thread * m->panel_words];
    span spans[MOST_PANELS + 1];

    for (size_t k = 0; k < n; k++)
        for (size_t j = first; j < end; j++) {
            const wb_word *from = wb_matrix_row(p->b, k) + tile_start(j, width, n);
            wb_word *to = &panels[((j - first) * n + k) * width];
            for (size_t i = 0; i < width; i += 4) /* a constant size is copied inline */
                memcpy(to + i, from + i, 4 * sizeof *to);
        }
    for (size_t j = first; j < end; j++)
        spans[j - first] = nonzero_span(&panels[(j - first) * n * width], n, width, width, 1);

    for (size_t i = 0; i * height < n; i++)
        for (size_t j = first; j < end; j++) {
            const size_t row = tile_start(i, height, n);
            const size_t to = WB_MIN(m->row_spans[i].end, spans[j - first].end);
            const size_t from = WB_MIN(to, WB_MAX(m->row_spans[i].first, spans[j - first].first));
            m->element->tile(to - from, wb_matrix_row(p->a, row) + from, p->a.stride,
                             &panels[((j - first) * n + from) * width],
                             wb_matrix_row(p->c, row) + tile_start(j, width, n), p->c.stride,
                             p->mod);
        }
}

void wb_matrix_multiply(const wb_multiplier *multiplier, wb_matrix a, wb_matrix b, wb_matrix c,
                        const wb_modulus *mod) {
    const size_t n = a.order, height = multiplier->kernels->tile_rows,
                 width = multiplier->kernels->tile_columns;
    for (size_t i = 0; i * height < n; i++)
        multiplier->row_spans[i] =
            nonzero_span(wb_matrix_row(a, tile_start(i, height, n)), n, 1, height, a.stride);

    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an order is at least a tile's width
    const size_t room = multiplier->panel_words / (n * width) - 1;
    const size_t panels = n / width, per_task = WB_MIN(MOST_PANELS, room);
    const size_t tasks = wb_round_up(wb_divide_up(panels, per_task), multiplier->threads);
    product p = {multiplier, a, b, c, mod, WB_MIN(tasks, panels)};
    wb_parallel_for(multiplier->threads, p.tasks, multiply_columns, &p);
}

double wb_matrix_multiply_seconds(const wb_context *context, double order) {
    return 8e-8 + wb_simd_seconds(context, (order + 4) * order * (order * 5.5e-11 + 7e-10));
}

double wb_matrix_row_seconds(const wb_context *context, double order) {
    return 2e-8 + wb_simd_seconds(context, order * order * (order > 200 ? 1.5e-10 : 1e-10));
}

wb_power_plan wb_plan_power(uint64_t exponent, double square_seconds, double row_seconds) {
    wb_power_plan plan = {0, 0};
    for (; (double)(exponent >> 1) * row_seconds > square_seconds; exponent /= 2) {
        plan.squarings++;
        plan.seconds += square_seconds + (double)(exponent % 2) * row_seconds;
    }
    plan.seconds += (double)exponent * row_seconds;
    return plan;
}
