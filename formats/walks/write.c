#include "formats/walks/write.h"

#include <inttypes.h>

#include "kernels/walks/walks.h"

static void write_graph(FILE *out, const wb_walks *g) {
    fprintf(out, "n = %" PRIu32 ", relation = [", g->n);
    for (size_t e = 0; e < g->edges; e++)
        fprintf(out, "%s[%" PRIu32 ",%" PRIu32 "]", e ? "," : "", g->from[e], g->to[e]);
    fprintf(out, "], k = %" PRIu64, g->k);
}

static void write_end(FILE *out, const char *name, uint32_t node, uint32_t usual) {
    if (node != usual)
        fprintf(out, ", %s = %s", name,
                node == WB_ALL_NODES ? "all" : wb_value_of_integer(node).text);
}

void wb_write_native(FILE *out, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    write_graph(out, &g);
    write_end(out, "source", g.source, 0);
    write_end(out, "target", g.target, g.n - 1);
    if (g.mod)
        fprintf(out, ", mod = %" PRIu64, g.mod);
    fputc('\n', out);
}

void wb_write_lcp07(FILE *out, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    write_graph(out, &g);
    fputc('\n', out);
}

void wb_write_judge_form(FILE *out, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    fprintf(out, "%" PRIu32 " %zu %" PRIu64 "\n", g.n, g.edges, g.k);
    for (size_t e = 0; e < g.edges; e++)
        fprintf(out, "%" PRIu32 " %" PRIu32 "\n", g.from[e] + 1, g.to[e] + 1);
}

void wb_write_judge_matrix(FILE *out, const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    uint64_t rows[64] = {0};
    for (size_t e = 0; e < g.edges; e++)
        rows[g.from[e]] |= UINT64_C(1) << g.to[e];
    fprintf(out, "%" PRIu32 " %" PRIu64 "\n", g.n, g.k);
    for (uint32_t from = 0; from < g.n; from++)
        for (uint32_t to = 0; to < g.n; to++)
            fprintf(out, "%d%c", (int)(rows[from] >> to & 1), to + 1 < g.n ? ' ' : '\n');
}
