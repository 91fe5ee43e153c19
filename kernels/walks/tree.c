/* How many walks a search would visit. */
#include <math.h>
#include <string.h>

#include "kernels/walks/walks.h"

wb_tree_size wb_walks_tree(wb_context *context, const wb_walks *g) {
    double *layer = wb_alloc(context, g->n, sizeof *layer);
    double *next = wb_alloc(context, g->n, sizeof *next);
    if (!layer || !next)
        return (wb_tree_size){INFINITY, INFINITY, INFINITY};
    for (uint32_t v = 0; v < g->n; v++)
        layer[v] = wb_node_matches(g->source, v);

    /* Count levels for up to a tenth of a second; past 1e18 nodes the verdict cannot change. */
    const double affordable = fmin(fmax(0.1 / wb_walks_layer_seconds(g), 2), 2.0 * g->n + 256);
    const uint64_t levels = WB_MIN(g->k, (uint64_t)affordable);
    double width = g->source == WB_ALL_NODES ? g->n : 1;
    double marked_width = width, marked_depth = 0, older_width = width, older_depth = 0;
    wb_tree_size tree = {width, width, 0};
    for (uint64_t level = 1; level <= levels && width > 0 && width < 1e18; level++) {
        memset(next, 0, g->n * sizeof *next);
        width = 0;
        for (size_t e = 0; e < g->edges; e++) {
            next[g->to[e]] += layer[g->from[e]];
            width += layer[g->from[e]];
        }
        WB_SWAP(layer, next);
        tree = (wb_tree_size){tree.nodes + width, fmax(tree.widest_level, width), (double)level};
        if ((level & (level - 1)) == 0) { /* so the older mark is at least half of the way back */
            older_width = marked_width, older_depth = marked_depth;
            marked_width = width, marked_depth = tree.depth;
        }
    }
    const double remaining = (double)g->k - tree.depth, gain = width / older_width;
    if (remaining <= 0 || width == 0)
        return tree;

    /* Slow gains are read as a power of the depth, which errs on the side of trying. */
    const double degree = older_depth > 0 ? log(gain) / log(tree.depth / older_depth) : INFINITY;
    if (degree < 8 && tree.depth > 64)
        wb_tree_extend(&tree, width * pow((double)g->k / tree.depth, fmax(degree, 0)), 1,
                       remaining);
    else
        wb_tree_extend(&tree, width, pow(gain, 1 / (tree.depth - older_depth)), remaining);
    return tree;
}
