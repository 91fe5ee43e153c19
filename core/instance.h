/* One instance of any problem: a few numbers, and typed arrays. Only its problem knows their names
 * and meaning. It is flat, so it crosses to a worker process without that knowledge. */
#pragma once

#include "core/array.h"

enum { WB_MAX_SCALARS = 8, WB_MAX_ARRAYS = 16 };

typedef struct {
    uint64_t scalars[WB_MAX_SCALARS];
    size_t array_count;
    wb_array arrays[WB_MAX_ARRAYS];
    /* How a generator made it, for a problem that shrinks by generating again. Solvers never see
     * this. */
    void *recipe;
    size_t recipe_bytes;

    /* How much one call on it does. The unit is null if that is unknown, and is not its own. */
    double work;
    const char *work_unit;
} wb_instance;

/* Of its arrays. */
size_t wb_instance_items(const wb_instance *instance);
size_t wb_instance_bytes(const wb_instance *instance);

/* A copy with arrays of its own. False if memory runs out. */
bool wb_instance_copy(const wb_instance *instance, wb_instance *copy);

/* As a solver sees them. */
bool wb_instances_equal(const wb_instance *a, const wb_instance *b);

/* Frees arrays that came from malloc, as those of readers and generators do. */
void wb_instance_free(wb_instance *instance);
