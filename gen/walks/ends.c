/* Agreement on the answer 0 proves nothing, so the target is found by walking from the source. */
#include "gen/walks/graphs.h"

#define ENDLESS UINT32_MAX
#define UNSEEN (UINT32_MAX - 1)

enum { RANDOM_STEPS = 4096 };

typedef struct {
    wb_adjacency out;
    uint32_t *longest; /* the steps of the longest walk from each node */
} survey;

static bool lasts(const survey *s, uint32_t node, uint64_t steps) {
    return s->longest[node] == ENDLESS || s->longest[node] >= steps;
}

/* Depth first. A node counts as endless while it is open, which is right for any that lead to it.
 */
static wb_status take_survey(wb_context *context, const wb_walks *g, survey *s) {
    struct {
        uint32_t node, next_edge, longest;
    } *stack = wb_alloc(context, g->n, sizeof *stack);
    s->longest = wb_alloc(context, g->n, sizeof *s->longest);
    if (!stack || !s->longest)
        return WB_UNABLE;
    WB_TRY(wb_adjacency_build(context, g, &s->out));
    for (uint32_t v = 0; v < g->n; v++)
        s->longest[v] = UNSEEN;
    for (uint32_t root = 0; root < g->n; root++)
        for (size_t depth = 0, v = root; depth > 0 || s->longest[v] == UNSEEN;) {
            if (s->longest[v] == UNSEEN) {
                s->longest[v] = ENDLESS;
                stack[depth++] = (__typeof__(*stack)){(uint32_t)v, s->out.start[v], 0};
            }
            __typeof__(stack) top = &stack[depth - 1];
            if (top->longest == ENDLESS || top->next_edge == s->out.start[top->node + 1]) {
                s->longest[top->node] = top->longest;
                depth--;
            } else if (s->longest[v = s->out.neighbours[top->next_edge]] != UNSEEN) {
                top->longest =
                    s->longest[v] == ENDLESS ? ENDLESS : WB_MAX(top->longest, s->longest[v] + 1);
                top->next_edge++;
            }
        }
    return WB_OK;
}

/* The first successor, from a given place in the list on, that has `left` more steps in it. */
static uint32_t successor(const survey *s, uint32_t node, uint64_t left, uint64_t place) {
    const uint32_t first = s->out.start[node], degree = s->out.start[node + 1] - first;
    while (!lasts(s, s->out.neighbours[first + place % degree], left))
        place++;
    return s->out.neighbours[first + place % degree];
}

static uint32_t walk(wb_random *random, const survey *s, uint32_t n, uint32_t node, uint64_t left) {
    if (left > 2 * (uint64_t)n + RANDOM_STEPS) {
        /* First choices lead into a cycle within n steps, and whole laps of it can be left out. */
        for (uint32_t i = 0; i < n; i++, left--)
            node = successor(s, node, ENDLESS, 0);
        uint64_t lap = 1;
        for (uint32_t at = node; (at = successor(s, at, ENDLESS, 0)) != node;)
            lap++;
        left = RANDOM_STEPS + (left - RANDOM_STEPS) % lap;
    }
    for (; left > 0; left--)
        node = successor(s, node, left - 1, wb_random_next(random) >> 32);
    return node;
}

wb_status wb_choose_ends(wb_random *random, wb_walks *g, bool source_given, bool target_given,
                         wb_error *error) {
    source_given &= g->source != WB_ALL_NODES;
    if (target_given && (source_given || g->source == WB_ALL_NODES))
        return WB_OK;
    const bool backwards = target_given && g->target != WB_ALL_NODES;
    wb_walks view = *g;
    if (backwards) {
        WB_SWAP(view.from, view.to);
        WB_SWAP(view.source, view.target);
    }
    wb_context context = {.memory_limit = SIZE_MAX};
    survey s;
    const wb_status status = take_survey(&context, &view, &s);
    uint32_t start = view.source == WB_ALL_NODES ? 0 : view.source;
    for (uint32_t i = 0;
         status == WB_OK && !backwards && !source_given && i < g->n && !lasts(&s, start, g->k); i++)
        start = (start + 1) % g->n;
    if (status != WB_OK) {
        *error = context.error;
    } else if (lasts(&s, start, g->k)) {
        const uint32_t end = walk(random, &s, g->n, start, g->k);
        if (g->source != WB_ALL_NODES)
            g->source = backwards ? end : start;
        if (!target_given)
            g->target = end;
    }
    wb_release(&context, 0);
    return status;
}
