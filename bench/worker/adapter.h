/* What a pasted C or C++ solution is compiled to offer: see bench/solvers/glue. This header goes
 * into that build too. */
#pragma once

#include <stdio.h>
#include <walkbench/problem.h>

typedef struct {
    walkbench_array items; /* a number is one item, and a matrix has them row by row */
    size_t columns;        /* of a matrix */
} wb_argument;

/* Only `call` is on the clock. */
typedef struct {
    void *(*stage)(const wb_argument *arguments); /* copies them, as the function takes them */
    void (*call)(void *staged);
    void (*print)(void *staged, FILE *out); /* the answer, as a command would */
    void (*release)(void *staged);
    const char *(*misfit)(void *staged); /* may be null; why staging or printing failed, or null */
} wb_adapter;

/* Comes before the text of a first argument that stands in for a result. */
#define WB_IN_PLACE '='

/* Comes before that, or before any text, if the function neither returned nor changed anything. */
#define WB_SILENT '~'

#define WB_ADAPTER_SYMBOL "walkbench_adapter" /* const wb_adapter *walkbench_adapter(void) */

/* A long double holds every 64-bit integer. */
static inline long double wb_argument_item(const wb_argument *argument, size_t index) {
    const void *data = argument->items.data;
    switch (argument->items.type) {
    case WALKBENCH_I32:
        return ((const int32_t *)data)[index];
    case WALKBENCH_U32:
        return ((const uint32_t *)data)[index];
    case WALKBENCH_I64:
        return (long double)((const int64_t *)data)[index];
    case WALKBENCH_U64:
        return (long double)((const uint64_t *)data)[index];
    case WALKBENCH_F32:
        return ((const float *)data)[index];
    case WALKBENCH_F64:
        return ((const double *)data)[index];
    default:
        return ((const unsigned char *)data)[index];
    }
}
