#include <inttypes.h>
#include <string.h>

#include "core/number.h"
#include "kernels/walks/walks.h"

static const wb_parameter parameters[] = {
    {"family", WB_WORD, 0, 0, true, "the kind of graph to generate (default random)"},
    {"seed", WB_INTEGER, 0, UINT64_MAX, true, "the generator's seed (default 1)"},
    {"n", WB_INTEGER, 1, WB_MAX_NODES, false, "nodes (generated: 16)"},
    {"edges", WB_INTEGER, 0, WB_MAX_EDGES, true, "edges to generate (default 4 a node)"},
    {"density", WB_SHARE, 0, 0, true, "edges to generate, as a share of all possible ones"},
    {"k", WB_INTEGER, 0, UINT64_MAX, false, "steps (generated: 8)"},
    {"source", WB_WORD, 0, 0, false, "the first node, or all (default: the lowest)"},
    {"target", WB_WORD, 0, 0, false, "the last node, or all (default: the highest)"},
    {"mod", WB_INTEGER, 1, UINT64_MAX, false, "the modulus (default: exact in solve, else 1e9+7)"},
    {0}};

static const wb_algorithm *const algorithms[] = {&wb_walks_dfs,
                                                 &wb_walks_bfs,
                                                 &wb_walks_memo,
                                                 &wb_walks_table,
                                                 &wb_walks_rolling,
                                                 &wb_walks_matpow,
                                                 &wb_walks_rolling_fast,
                                                 &wb_walks_matpow_fast,
                                                 &wb_walks_recurrence,
                                                 &wb_auto,
                                                 NULL};

static const char *beyond_candidate(const wb_instance *instance) {
    const wb_walks g = wb_walks_of(instance);
    return g.source == WB_ALL_NODES || g.target == WB_ALL_NODES
               ? "a candidate's function takes one source and one target"
               : NULL;
}

static void call_candidate(void (*function)(void), const wb_instance *instance, wb_answer *answer) {
    typedef uint64_t solver(uint32_t, size_t, const uint32_t *, const uint32_t *, uint32_t,
                            uint32_t, uint64_t, uint64_t);
    const wb_walks g = wb_walks_of(instance);
    answer->residue =
        ((solver *)function)(g.n, g.edges, g.from, g.to, g.source, g.target, g.k, g.mod);
}

const wb_problem wb_walks_problem = {
    .name = "walks",
    .summary = "the number of walks of exactly k steps in a directed graph of n nodes and m edges",
    .parameters = parameters,
    .algorithms = algorithms,
    .answer = WB_RESIDUE,
    .count_bits = wb_walks_count_bits,
    .candidate = {
        "uint64_t solve_walks(uint32_t n, size_t edges, const uint32_t *from, const uint32_t *to, "
        "uint32_t source, uint32_t target, uint64_t k, uint64_t mod)",
        "jmPPjjmm", "mod=1e9+7 one-pair", beyond_candidate, call_candidate}};

wb_instance wb_walks_instance(const wb_walks *g) {
    const size_t bytes = g->edges * sizeof(uint32_t);
    return (wb_instance){.problem = &wb_walks_problem,
                         .mod = g->mod,
                         .scalars = {g->n, g->source, g->target, g->k},
                         .arrays = {{g->from, bytes}, {g->to, bytes}}};
}

wb_status wb_walks_node(wb_params *params, const char *name, uint32_t n, uint32_t first,
                        uint32_t fallback, uint32_t *node, wb_error *error) {
    const char *word = wb_params_word(params, name, wb_value_of_integer(fallback + first).text);
    uint64_t number = 0;
    if (strcmp(word, "all") == 0)
        *node = WB_ALL_NODES;
    else if (strcmp(word, "last") == 0)
        *node = n - 1;
    else if (wb_parse_integer(word, &number) == WB_NUMBER_OK && number >= first &&
             number - first < n)
        *node = (uint32_t)(number - first);
    else
        return WB_FAIL(error, WB_BAD_INPUT,
                       "%s must be a node from %" PRIu32 " to %" PRIu32 ", or all, not '%s'", name,
                       first, n - 1 + first, word);
    return WB_OK;
}
