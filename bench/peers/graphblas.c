/* SuiteSparse:GraphBLAS: the transposed matrix in rows times a full vector, which is its
 * dot-product path, then a reduction of each entry. Without repeated edges the values are never
 * read. */
#include <GraphBLAS.h>

#include "bench/peers/peers.h"
#include "kernels/walks/walks.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        if ((call) != GrB_SUCCESS)                                                                 \
            return false;                                                                          \
    } while (0)

typedef struct {
    GrB_Matrix matrix;
    GrB_Vector ways, next;
    GrB_BinaryOp reduce;
} objects;

static void remainder_of(void *result, const void *value, const void *mod) {
    *(uint64_t *)result = *(const uint64_t *)value % *(const uint64_t *)mod;
}

/* Each of the three arrays has room for the edges, and for the nodes. */
static bool count(const wb_walks *g, objects *o, GrB_Index *rows, GrB_Index *columns,
                  uint64_t *values) {
    for (size_t e = 0; e < g->edges; e++)
        rows[e] = g->to[e], columns[e] = g->from[e], values[e] = 1;
    GrB_Index entries = 0;
    CHECK(GrB_Matrix_new(&o->matrix, GrB_UINT64, g->n, g->n));
    CHECK(GrB_Matrix_build_UINT64(o->matrix, rows, columns, values, g->edges, GrB_PLUS_UINT64));
    CHECK(GrB_Matrix_nvals(&entries, o->matrix));
    GrB_Semiring semiring =
        entries == g->edges ? GxB_PLUS_SECOND_UINT64 : GrB_PLUS_TIMES_SEMIRING_UINT64;
    CHECK(GrB_BinaryOp_new(&o->reduce, remainder_of, GrB_UINT64, GrB_UINT64, GrB_UINT64));

    wb_walks_first_layer(g, values);
    for (uint32_t v = 0; v < g->n; v++)
        rows[v] = v;
    CHECK(GrB_Vector_new(&o->ways, GrB_UINT64, g->n));
    CHECK(GrB_Vector_new(&o->next, GrB_UINT64, g->n));
    CHECK(GrB_Vector_build_UINT64(o->ways, rows, values, g->n, GrB_PLUS_UINT64));
    for (uint64_t step = 0; step < g->k; step++) {
        CHECK(GrB_Vector_assign_UINT64(o->next, NULL, NULL, 0, GrB_ALL, g->n, NULL));
        CHECK(GrB_mxv(o->next, NULL, GrB_PLUS_UINT64, semiring, o->matrix, o->ways, NULL));
        CHECK(GrB_Vector_apply_BinaryOp2nd_UINT64(o->ways, NULL, NULL, o->reduce, o->next, g->mod,
                                                  NULL));
    }
    entries = g->n;
    CHECK(GrB_Vector_extractTuples_UINT64(NULL, values, &entries, o->ways));
    return entries == g->n;
}

static wb_status solve(wb_context *context, const wb_instance *instance, wb_answer *answer) {
    const wb_walks g = wb_walks_of(instance);
    const size_t room = WB_MAX(g.edges, g.n);
    uint64_t *arrays = wb_alloc(context, 3 * room, sizeof *arrays);
    if (!arrays)
        return WB_UNABLE;
    GrB_init(GrB_NONBLOCKING); /* any call after the first fails, and does no harm */
    GxB_Global_Option_set(GxB_GLOBAL_NTHREADS, (int)context->threads);
    objects o = {0};
    const bool counted = count(&g, &o, arrays, arrays + room, arrays + 2 * room);
    GrB_Matrix_free(&o.matrix);
    GrB_Vector_free(&o.ways);
    GrB_Vector_free(&o.next);
    GrB_BinaryOp_free(&o.reduce);
    if (!counted)
        return WB_FAIL(&context->error, WB_UNABLE, "a call of GraphBLAS failed");
    answer->residue = wb_walks_total(&g, arrays + 2 * room);
    return WB_OK;
}

static wb_cost estimate(wb_context *context, const wb_instance *instance) {
    (void)context;
    const wb_walks g = wb_walks_of(instance);
    return (wb_cost){
        .seconds = ((double)g.k + 40) * (3e-6 + wb_walks_layer_seconds(&g) / 2 + g.n * 5e-9),
        .bytes = 64 * ((double)g.edges + g.n),
        .unsupported = g.mod > UINT32_MAX ? "its 64-bit sums need a modulus below 2^32" : NULL};
}

const wb_algorithm wb_graphblas = {
    .name = "graphblas",
    .time = "O(k m)",
    .space = "O(n + m)",
    .kind = WB_FOREIGN,
    .estimate = estimate,
    .solve = solve,
};
