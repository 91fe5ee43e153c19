/* Comes before a C function that was pasted from a judge's editor. It has the headers that LeetCode
 * offers unasked, and all of the adapter but the call itself, which comes after the user's file. */
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif

#include "bench/worker/adapter.h"

/* Those of the build, which defines both. */
extern const size_t walkbench_argument_count;
void walkbench_call_pasted(void *staged);

/* A matrix is three arguments: its rows, their number, and the length of each. */
typedef struct {
    int number, row_count;
    int **rows, *row_lengths;
    int **rows_as_made; /* to free, as the function may reorder the others */
} walkbench_c_argument;

typedef struct {
    long double answer;
    walkbench_c_argument arguments[];
} walkbench_staged;

static void *walkbench_room(size_t count, size_t size) {
    void *room = calloc(count ? count : 1, size);
    if (!room)
        abort();
    return room;
}

static walkbench_c_argument walkbench_matrix(const wb_argument *from) {
    const size_t columns = from->columns, rows = from->items.count / columns;
    const walkbench_c_argument made = {0, (int)rows, walkbench_room(rows, sizeof(int *)),
                                       walkbench_room(rows, sizeof(int)),
                                       walkbench_room(rows, sizeof(int *))};
    for (size_t row = 0; row < rows; row++) {
        made.rows[row] = made.rows_as_made[row] = walkbench_room(columns, sizeof(int));
        made.row_lengths[row] = (int)columns;
        for (size_t column = 0; column < columns; column++)
            made.rows[row][column] = (int)wb_argument_item(from, row * columns + column);
    }
    return made;
}

static void *walkbench_stage(const wb_argument *arguments) {
    walkbench_staged *staged =
        walkbench_room(1, sizeof *staged + walkbench_argument_count * sizeof *staged->arguments);
    for (size_t i = 0; i < walkbench_argument_count; i++)
        if (arguments[i].columns > 0)
            staged->arguments[i] = walkbench_matrix(&arguments[i]);
        else
            staged->arguments[i].number = (int)wb_argument_item(&arguments[i], 0);
    return staged;
}

static void walkbench_print(void *staged, FILE *out) {
    fprintf(out, "%.21Lg", ((walkbench_staged *)staged)->answer);
}

static void walkbench_release(void *staged) {
    walkbench_c_argument *arguments = ((walkbench_staged *)staged)->arguments;
    for (size_t i = 0; i < walkbench_argument_count; i++) {
        for (int row = 0; row < arguments[i].row_count; row++)
            free(arguments[i].rows_as_made[row]);
        free(arguments[i].rows_as_made);
        free(arguments[i].rows);
        free(arguments[i].row_lengths);
    }
    free(staged);
}

const wb_adapter *walkbench_adapter(void) {
    static const wb_adapter adapter = {walkbench_stage, walkbench_call_pasted, walkbench_print,
                                       walkbench_release, NULL};
    return &adapter;
}
