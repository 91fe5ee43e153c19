/* Sound solvers, chosen by METHOD (0 DP, 1 matrix power, 2 DFS), and subtle bugs in them, chosen by
 * BUG. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef METHOD
#define METHOD 0
#endif
#ifndef BUG
#define BUG 0
#endif

typedef struct {
    size_t n, edges;
    const uint32_t *from, *to;
    uint32_t source, target;
    uint64_t mod;
} graph;

static uint64_t by_layers(const graph *g, uint64_t k) {
    static uint64_t leftover;
    uint64_t *memory = calloc(2 * g->n, sizeof *memory), *now = memory, *next = memory + g->n;
    now[g->source] = 1 + (BUG == 1 ? leftover : 0); /* state left from the last call */
    for (uint64_t step = 0; step < k; step++) {
        memset(next, 0, g->n * sizeof *next);
        for (size_t e = 0; e < (BUG == 2 ? (uint16_t)g->edges : g->edges);
             e++) {                                                      /* a narrow counter */
            const uint32_t to = BUG == 3 ? (uint8_t)g->to[e] : g->to[e]; /* narrow nodes */
            if (BUG != 4 || g->from[e] != to)                            /* loops dropped */
                next[to] += now[g->from[e]];
        }
        for (size_t v = 0; v < g->n; v++)
            next[v] = (BUG == 5 ? (uint32_t)next[v] : next[v]) % g->mod; /* a 32-bit sum */
        uint64_t *const swap = now;
        now = next;
        next = swap;
    }
    const uint64_t answer = BUG == 6 && k == 0 ? 0 : now[g->target];
    if (BUG == 7 && g->edges > 5)                   /* a write to the input */
        *(uint32_t *)(uintptr_t)g->from = g->to[0]; // NOLINT(performance-no-int-to-ptr)
    leftover = g->n > 4;
    free(memory);
    return answer;
}

static void multiply(size_t rows, size_t n, uint64_t *a, const uint64_t *b, uint64_t mod) {
    uint64_t *c = calloc(rows * n, sizeof *c);
    const size_t depth = BUG == 8 && n > 16 ? n & ~(size_t)3 : n; /* a lost vector tail */
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < n; j++) {
            uint64_t sum = 0;
            for (size_t l = 0; l < depth; l++) {
                sum += a[i * n + l] * b[l * n + j];
                if (BUG == 9 ? l % 20 == 19
                             : BUG != 10 && l % 16 == 15) /* reduced too late, or never */
                    sum %= mod;
            }
            c[i * n + j] = sum % mod;
        }
    memcpy(a, c, rows * n * sizeof *c);
    free(c);
}

static uint64_t by_powers(const graph *g, uint64_t k) {
    uint64_t *matrix = calloc(g->n * g->n, sizeof *matrix), *ways = calloc(g->n, sizeof *ways);
    for (size_t e = 0; e < g->edges; e++) {
        uint64_t *entry = &matrix[g->from[e] * g->n + g->to[e]];
        *entry = BUG == 11   ? 1
                 : BUG == 12 ? (uint8_t)(*entry + 1)
                             : *entry + 1; /* repeated edges */
    }
    ways[g->source] = 1;
    k = BUG == 13                    ? (uint32_t)k
        : BUG == 14                  ? k & INT64_MAX
        : BUG == 15 && k < INT64_MAX ? (uint64_t)(double)k
                                     : k;
    for (; k > 0; k /= 2) {
        if (k % 2)
            multiply(1, g->n, ways, matrix, g->mod);
        multiply(g->n, g->n, matrix, matrix, g->mod);
    }
    const uint64_t answer = ways[g->target];
    free(matrix);
    free(ways);
    return answer;
}

static uint64_t by_search(const graph *g, uint32_t node, uint64_t k) { // NOLINT(misc-no-recursion)
    uint64_t count = k == 0 && node == g->target;
    for (size_t e = 0; e < g->edges && k > 0; e++)
        if (g->from[e] == node)
            count += by_search(g, g->to[e], k - 1);
    return count % g->mod;
}

uint64_t solve_walks(uint32_t n, size_t edges, const uint32_t *from, const uint32_t *to,
                     uint32_t source, uint32_t target, uint64_t k, uint64_t mod) {
    const graph g = {n, edges, from, to, source, target, mod};
    return METHOD == 0   ? by_layers(&g, k)
           : METHOD == 1 ? by_powers(&g, k)
                         : by_search(&g, source, k);
}
