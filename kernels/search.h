/* What the depth-first and breadth-first searches of all problems have in common. */
#pragma once

#include "kernels/problem.h"

/* The size of a search tree. */
typedef struct {
    double nodes, widest_level, depth;
} wb_tree_size;

/* Adds `levels` more levels below one of `width` nodes, each `growth` times the one above. */
void wb_tree_extend(wb_tree_size *tree, double width, double growth, double levels);

/* A stack of `frame_bytes` a level, or a queue of `entry_bytes` a node, that grows by doubling. */
wb_cost wb_depth_first_cost(wb_tree_size tree, double seconds_per_node, size_t frame_bytes);
wb_cost wb_breadth_first_cost(wb_tree_size tree, double seconds_per_node, size_t entry_bytes);

/* An array that grows, for stacks and for the levels of a queue. It starts as {0}. */
#define WB_LIST(type)                                                                              \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* Appends `item` to `list`, or returns WB_UNABLE from the calling function. */
#define WB_PUSH(context, list, item)                                                               \
    do {                                                                                           \
        if ((list).count == (list).capacity) {                                                     \
            size_t capacity_ = (list).capacity;                                                    \
            (list).items = wb_grow(context, (list).items, &capacity_, sizeof *(list).items);       \
            if (!(list).items)                                                                     \
                return WB_UNABLE;                                                                  \
            (list).capacity = capacity_;                                                           \
        }                                                                                          \
        (list).items[(list).count] = (item);                                                       \
        (list).count++;                                                                            \
    } while (0)
