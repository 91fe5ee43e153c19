/* Node ids as labels: each distinct one gets the next number. */
#pragma once

#include "core/base.h"

/* A number, or if `name` is not null, a name of `value` bytes that lasts as long as the table. */
typedef struct {
    uint64_t value;
    const char *name;
} wb_node_label;

/* Starts as {0}. */
typedef struct {
    struct wb_label_slot *slots;
    size_t capacity;
    uint32_t count, names;
    uint64_t lowest, highest; /* of the numbers */
} wb_labels;

/* Digits, perhaps with the ".0" that spreadsheets and pandas add, are a number; all else is a name.
 */
wb_node_label wb_label_of(const char *text, size_t length);

/* False if memory runs out. */
bool wb_labels_add(wb_labels *labels, wb_node_label label, uint32_t *node);
bool wb_labels_find(const wb_labels *labels, wb_node_label label, uint32_t *node);

/* Replaces each of `count` numbers by its node, with the lookups overlapped. */
bool wb_labels_add_all(wb_labels *labels, uint32_t *numbers, size_t count);

void wb_labels_free(wb_labels *labels);
