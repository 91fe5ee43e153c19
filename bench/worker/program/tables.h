/* Inside a worker: the tables that a solver's set-up builds, one for each instance. All are built
 * before the first call, and none is freed before the last. */
#pragma once

#include "bench/worker/program/defined.h"

typedef struct {
    void *state;
    bool built;
    const char *start, *end; /* roughly where it lies in the heap */
} wb_table;

/* Starts as {0}, apart from the solver's two functions. With no set-up, nothing here does a thing.
 */
typedef struct {
    walkbench_prepare *setup;
    walkbench_teardown *teardown;
    wb_table *items;
    size_t count;
    bool in_statics;
    uint64_t fingerprint;
} wb_tables;

/* Builds that of one of `count` instances, as a stage of the job. Returns the seconds it took. */
double wb_tables_build(wb_tables *tables, const wb_instance *instances, size_t count, size_t index,
                       wb_solver_reply *reply);

/* Builds all, and records the median time. With `repeat`, a short set-up runs several times. */
void wb_tables_build_timed(wb_tables *tables, const wb_instance *instances, size_t count,
                           bool repeat, wb_solver_reply *reply);

/* To tell whether calls change the tables: the first goes before the set-ups, the second after
 * them, and the third after the calls. Without the heap's meter, they count as changed. */
void wb_tables_watch(wb_tables *tables);
void wb_tables_remember(wb_tables *tables, wb_setup_usage *usage);
bool wb_tables_changed(const wb_tables *tables);

/* Brings a table into the cache, as is done for the inputs of a pool. */
void wb_table_fetch(const wb_table *table);

void wb_tables_free(wb_tables *tables, wb_solver_reply *reply);
