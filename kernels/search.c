#include "kernels/search.h"

#include <math.h>

void wb_tree_extend(wb_tree_size *tree, double width, double growth, double levels) {
    if (width == 0 || levels == 0)
        return;
    const double last = width * pow(growth, levels);
    tree->nodes +=
        fabs(growth - 1) < 1e-12 ? width * levels : (last - width) * growth / (growth - 1);
    tree->widest_level = fmax(tree->widest_level, last);
    tree->depth += levels;
}

wb_cost wb_depth_first_cost(wb_tree_size tree, double seconds_per_node, size_t frame_bytes) {
    return (wb_cost){.seconds = 1e-7 + tree.nodes * seconds_per_node,
                     .bytes = 2 * tree.depth * (double)frame_bytes};
}

wb_cost wb_breadth_first_cost(wb_tree_size tree, double seconds_per_node, size_t entry_bytes) {
    return (wb_cost){.seconds = 1e-7 + tree.nodes * seconds_per_node,
                     .bytes = 2 * tree.widest_level * (double)entry_bytes};
}
