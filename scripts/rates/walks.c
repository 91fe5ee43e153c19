/* Scattered loads and stores. */
#include "repeated.h"

__attribute__((noinline)) static void step(size_t edges, const uint32_t *from, const uint32_t *to,
                                           const uint64_t *now, uint64_t *next, uint64_t mod) {
    for (size_t edge = 0; edge < edges; edge++) {
        const uint64_t sum = next[to[edge]] + now[from[edge]];
        next[to[edge]] = sum >= mod ? sum - mod : sum;
    }
}

uint64_t solve_walks(uint32_t n, size_t edges, const uint32_t *from, const uint32_t *to,
                     uint32_t source, uint32_t target, uint64_t k, uint64_t mod) {
    uint64_t answer = 0;
    AGAIN({
        uint64_t *now = calloc(n, sizeof *now);
        now[source] = 1 % mod;
        for (uint64_t done = 0; done < k; done++) {
            uint64_t *next = calloc(n, sizeof *next);
            step(edges, from, to, now, next, mod);
            free(now);
            now = next;
        }
        answer = now[target];
        free(now);
    })
    return answer;
}
