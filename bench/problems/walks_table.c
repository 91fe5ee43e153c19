/* `solve walks --table`: a row for each node at an end that is `all`. The walks into one target are
 * those out of it in the reversed graph, and all pairs are one source after another. */
#include "bench/problems/walks_table.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"
#include "kernels/exact.h"
#include "kernels/walks/spread.h"
#include "support/csv.h"
#include "support/process.h"

typedef struct {
    wb_walks graph; /* reversed if only the source is free */
    bool reversed;
    double bits;
    const wb_names *names;
    FILE *out;
    wb_buffer rows;
} table;

/* Goes through the nodes in the order of their names. */
typedef struct {
    uint32_t place, node;
    const char *name;
} cursor;

static cursor cursor_at(const wb_names *names, uint32_t n, uint32_t place, const char *name) {
    return (cursor){place, names->numbers && place < n ? names->numbers[place] : place, name};
}

#define EACH_NODE(t, c)                                                                            \
    for (cursor c = cursor_at((t)->names, (t)->graph.n, 0, (t)->names->text);                      \
         (c).place < (t)->graph.n; (c) = cursor_at((t)->names, (t)->graph.n, (c).place + 1,        \
                                                   (c).name ? strchr((c).name, '\0') + 1 : NULL))

static void add_name(table *t, cursor c) {
    if (c.name)
        wb_csv_text(&t->rows, c.name);
    else
        wb_buffer_printf(&t->rows, "%" PRIu64 ",", (uint64_t)c.node + t->names->first);
}

static void flush_rows(table *t) {
    fwrite(wb_buffer_text(&t->rows), 1, t->rows.length, t->out);
    wb_buffer_clear(&t->rows);
}

static void write_rows(table *t, cursor fixed, mpz_t *counts, char *digits) {
    enum { BLOCK_BYTES = 1 << 16 };
    EACH_NODE(t, other) {
        if (!wb_node_matches(t->graph.target, other.node))
            continue;
        add_name(t, t->reversed ? other : fixed);
        add_name(t, t->reversed ? fixed : other);
        mpz_get_str(digits, 10, counts[other.node]);
        wb_buffer_add(&t->rows, digits, strlen(digits));
        wb_buffer_add(&t->rows, "\n", 1);
        if (t->rows.length >= BLOCK_BYTES)
            flush_rows(t);
    }
    flush_rows(t);
}

/* Whoever asks for a table will load it, so its text has to fit as well. */
static wb_status admit(wb_context *context, const table *t, double *seconds) {
    static const double DAY = 86400, COUNT_OVERHEAD = 48; /* bytes of an mpz and its block */
    const wb_walks *g = &t->graph;
    const char *refusal = wb_exact_refusal(context, t->bits);
    if (refusal)
        return WB_FAIL(&context->error, WB_UNABLE, "%s; give mod=1e9+7, say", refusal);
    const double n = g->n, sources = g->source == WB_ALL_NODES ? n : 1,
                 rows = sources * (g->target == WB_ALL_NODES ? n : 1),
                 name = t->names->text ? (double)t->names->bytes / n : log10(n) + 2;
    const wb_cost each = wb_walks_spread_cost(context, g, t->bits);
    const double bytes = fmax(rows * (2 * name + t->bits * log10(2) + 2),
                              each.bytes + n * (t->bits / 8 + COUNT_OVERHEAD));
    *seconds = sources * each.seconds + rows * 1e-7;
    if (bytes <= (double)context->memory_limit && *seconds <= DAY)
        return WB_OK;
    if (bytes > (double)context->memory_limit)
        wb_error_set(
            &context->error, "a table of %.0f rows may take %s, and the limit is %s (--memory)",
            rows, wb_bytes_label(bytes).text, wb_bytes_label((double)context->memory_limit).text);
    else
        wb_error_set(&context->error,
                     "the table would take %s by its estimate, and the limit is a day",
                     wb_seconds_label(*seconds).text);
    if (sources > 1)
        wb_error_append(&context->error, "; give one source or one target");
    if (!g->mod && t->bits > 64)
        wb_error_append(&context->error, "; a modulus, such as mod=1e9+7, keeps the counts short");
    return WB_UNABLE;
}

static wb_status write_table(wb_context *context, table *t) {
    const uint32_t n = t->graph.n;
    mpz_t *counts = wb_alloc(context, n, sizeof *counts);
    char *digits = wb_alloc(context, (size_t)(t->bits / 3) + 32, 1);
    if (!counts || !digits)
        return WB_UNABLE;
    for (uint32_t v = 0; v < n; v++)
        mpz_init(counts[v]);
    wb_buffer_printf(&t->rows, "source,target,walks\n");
    wb_status status = WB_OK;
    EACH_NODE(t, fixed) {
        if (status != WB_OK || ferror(t->out) || !wb_node_matches(t->graph.source, fixed.node))
            continue;
        wb_walks from_one = t->graph;
        from_one.source = fixed.node;
        status = wb_walks_spread(context, &from_one, t->bits, counts);
        if (status == WB_OK)
            write_rows(t, fixed, counts, digits);
    }
    for (uint32_t v = 0; v < n; v++)
        mpz_clear(counts[v]);
    wb_buffer_free(&t->rows);
    return status;
}

wb_status wb_walks_tabulate(const wb_instance *instance, const wb_names *names, wb_solving *solving,
                            FILE *out, wb_error *error) {
    table t = {wb_walks_of(instance), .names = names, .out = out};
    wb_walks *g = &t.graph;
    t.reversed = g->source == WB_ALL_NODES && g->target != WB_ALL_NODES;
    if (t.reversed) {
        WB_SWAP(g->from, g->to);
        WB_SWAP(g->source, g->target);
    }
    wb_context context = wb_context_of(&solving->config);
    wb_walks to_all = *g;
    to_all.target = WB_ALL_NODES;
    const wb_instance whole = wb_walks_instance(&to_all);
    t.bits = g->mod ? wb_bit_length(g->mod) : wb_walks_count_bits(&context, &whole) + 1;
    double seconds = 0;
    wb_status status = admit(&context, &t, &seconds);
    if (status == WB_OK) {
        solving->tuned = true;
        solving->starting(solving, seconds);
        const double start = wb_now();
        status = write_table(&context, &t);
        solving->seconds = wb_now() - start;
    }
    wb_release(&context, 0);
    *error = context.error;
    return status;
}
