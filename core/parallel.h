/* Threads: a parallel loop, and the counters that make a pipeline of one. */
#pragma once

#include "core/context.h"

/* The threads worth starting for `seconds` of work between two meetings: 1 for small cases. */
unsigned wb_threads_for(const wb_context *context, double seconds);

/* Calls task(shared, index, thread) for each index below `count`; `thread` is below `threads`.
 * Indices start in ascending order, so a task may wait for an earlier one. With one thread this is
 * a plain loop. */
typedef void wb_task(void *shared, size_t index, unsigned thread);
void wb_parallel_for(unsigned threads, size_t count, wb_task *task, void *shared);

/* A parallel loop whose tasks each trail the one before, through positions from 0 to `end`. What a
 * task wrote before publishing a position is visible to the next one after its wait. */
typedef struct {
    struct wb_stage *stages; /* null with one thread */
    unsigned threads;
    uint64_t end;
} wb_pipeline;

wb_status wb_pipeline_init(wb_context *context, unsigned threads, uint64_t end,
                           wb_pipeline *pipeline);
void wb_pipeline_run(wb_pipeline *pipeline, size_t count, wb_task *task, void *shared);

/* Every task publishes `end` last, after waiting for it. Positions past `end` count as `end`. */
void wb_pipeline_publish(const wb_pipeline *pipeline, size_t index, uint64_t position);
void wb_pipeline_wait(const wb_pipeline *pipeline, size_t index, uint64_t position);
