#include "core/parallel.h"

#include <sched.h>
#include <stdatomic.h>

/* Waking a thread and meeting it again costs some microseconds. */
static const double LEAST_SECONDS_PER_THREAD = 20e-6;

unsigned wb_threads_for(const wb_context *context, double seconds) {
    const double worthwhile = seconds / LEAST_SECONDS_PER_THREAD;
    return worthwhile >= context->threads ? context->threads : (unsigned)WB_MAX(worthwhile, 1);
}

void wb_parallel_for(unsigned threads, size_t count, wb_task *task, void *shared) {
    if (threads <= 1 || count <= 1) {
        for (size_t index = 0; index < count; index++)
            task(shared, index, 0);
        return;
    }
    atomic_size_t next_index = 0;
    atomic_uint next_thread = 0;
#pragma omp parallel num_threads(threads)
    {
        const unsigned thread = atomic_fetch_add(&next_thread, 1);
        for (size_t index; (index = atomic_fetch_add(&next_index, 1)) < count;)
            task(shared, index, thread);
    }
}

/* Tasks finish in order and at most `threads` are under way, so a ring of threads + 1 counters
 * serves them all. Each counter only rises, and has a cache line to itself. */
struct wb_stage {
    _Alignas(64) _Atomic uint64_t reached;
};

wb_status wb_pipeline_init(wb_context *context, unsigned threads, uint64_t end,
                           wb_pipeline *pipeline) {
    *pipeline = (wb_pipeline){.threads = threads, .end = end};
    if (threads > 1)
        pipeline->stages = wb_alloc(context, threads + 1, sizeof *pipeline->stages);
    return threads > 1 && !pipeline->stages ? WB_UNABLE : WB_OK;
}

void wb_pipeline_run(wb_pipeline *pipeline, size_t count, wb_task *task, void *shared) {
    for (unsigned i = 0; pipeline->stages && i <= pipeline->threads; i++)
        atomic_store(&pipeline->stages[i].reached, 0);
    wb_parallel_for(pipeline->threads, count, task, shared);
}

static _Atomic uint64_t *counter_of(const wb_pipeline *pipeline, size_t index) {
    return &pipeline->stages[index % (pipeline->threads + 1)].reached;
}

static uint64_t progress_of(const wb_pipeline *pipeline, size_t index, uint64_t position) {
    return index * pipeline->end + WB_MIN(position, pipeline->end);
}

void wb_pipeline_publish(const wb_pipeline *pipeline, size_t index, uint64_t position) {
    if (pipeline->stages)
        atomic_store_explicit(counter_of(pipeline, index), progress_of(pipeline, index, position),
                              memory_order_release);
}

void wb_pipeline_wait(const wb_pipeline *pipeline, size_t index, uint64_t position) {
    if (!pipeline->stages || index == 0)
        return;
    const uint64_t wanted = progress_of(pipeline, index - 1, position);
    _Atomic uint64_t *counter = counter_of(pipeline, index - 1);
    for (unsigned spins = 0; atomic_load_explicit(counter, memory_order_acquire) < wanted; spins++)
        if (spins > 2000) /* the task ahead may need this very core */
            sched_yield();
}
