/* run.json: what was run, by which build, on which machine. */
#pragma once

#include "bench/run/sweep.h"
#include "support/json.h"

typedef struct {
    wb_sweeps sweeps;
    const char *command;
    size_t shard, shards; /* from 1; both 1 for a whole run */
    wb_strings tools;     /* their versions */
} wb_run_plan;

/* Whole sweeps are dealt out, so timings that get compared come from one machine. */
static inline bool wb_shard_has(const wb_run_plan *plan, size_t sweep) {
    return sweep % plan->shards == plan->shard - 1;
}

/* Lasts until the program ends. */
wb_status wb_manifest_of(const wb_run_plan *plan, json_t **manifest, wb_error *error);

/* The `machine` column: the CPU's name, and a few digits that tell hosts apart without naming them.
 */
const char *wb_machine_name(void);
