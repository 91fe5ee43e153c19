#include "bench/check/testbed.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/scratch.h"

wb_testbed wb_testbed_for(const wb_source *source, wb_error *error) {
    return (wb_testbed){.problem = source->problem,
                        .timeout = source->request.timeout,
                        .memory_limit = source->request.memory_limit,
                        .judge = source->request.reading.judge,
                        .doubles_only = true,
                        .error = error};
}

static wb_status cannot_hand_over(const wb_testbed *bed) {
    return WB_FAIL(bed->error, WB_UNABLE, "cannot hand the instance to a worker: %s",
                   strerror(errno));
}

wb_status wb_testbed_load(wb_testbed *bed, const wb_instance *instance, const wb_place *place) {
    static uint64_t unrelated; /* a group of its own for each, in which it can still be retried */
    if (!bed->instance)
        bed->arrays = memfd_create("walkbench-instance", MFD_CLOEXEC);
    bed->instance = instance;
    bed->place = place ? *place : (wb_place){.group = wb_mix(++unrelated)};
    bed->remembered = place;
    bed->fault.text[0] = '\0';
    bed->saved = false;
    bed->pool_bytes = 0;
    bool written = lseek(bed->arrays, 0, SEEK_SET) == 0;
    for (size_t i = 0; i < instance->array_count && written; i++)
        written = wb_write_all(bed->arrays, instance->arrays[i].data,
                               wb_array_bytes(instance->arrays[i]));
    return written ? WB_OK : cannot_hand_over(bed);
}

wb_status wb_testbed_add_pool(wb_testbed *bed, const wb_instance *pool, size_t count) {
    const bool placed = lseek(bed->arrays, (off_t)wb_instance_bytes(pool), SEEK_SET) >= 0;
    FILE *out = placed ? fdopen(dup(bed->arrays), "w") : NULL;
    if (!out)
        return cannot_hand_over(bed);
    fwrite(&(size_t){0}, sizeof(size_t), 1, out);
    for (const wb_instance *each = pool + 1; each < pool + count; each++) {
        fwrite(each->scalars, sizeof each->scalars, 1, out);
        for (size_t i = 0; i < each->array_count; i++)
            fwrite(&each->arrays[i].count, sizeof(size_t), 1, out);
        for (size_t i = 0; i < each->array_count; i++)
            fwrite(each->arrays[i].data, 1, wb_array_bytes(each->arrays[i]), out);
        bed->pool_bytes += sizeof *each + wb_instance_bytes(each);
    }
    const bool failed = ferror(out);
    return fclose(out) == 0 && !failed ? WB_OK : cannot_hand_over(bed);
}

size_t wb_testbed_mark(const wb_testbed *bed) {
    size_t mark = 0;
    const off_t place = (off_t)wb_instance_bytes(bed->instance);
    return pread(bed->arrays, &mark, sizeof mark, place) == sizeof mark ? mark : 0;
}

wb_worker *wb_witness_worker(wb_testbed *bed, const wb_solver *solver) {
    if (!bed->witness_workers)
        bed->witness_workers = wb_keep(WB_MAX_SOLVERS, sizeof(wb_worker));
    return &bed->witness_workers[solver->form == WB_DEFINED ? solver->index : 0];
}

wb_status wb_testbed_save(wb_testbed *bed) {
    if (!bed->path) {
        WB_TRY(wb_scratch_folder(&bed->path, bed->error));
        bed->path = wb_sprintf("%s/instance.txt", bed->path);
    }
    if (!bed->saved)
        WB_TRY(wb_save_instance(bed->problem, bed->instance, bed->judge, bed->path, bed->error));
    bed->saved = true;
    return WB_OK;
}

void wb_testbed_blame(wb_testbed *bed, const char *what) {
    const wb_problem *problem = bed->problem;
    if (*bed->fault.text)
        return;
    const wb_params params = problem->measure(problem, bed->instance);
    const wb_error label = wb_params_label(&params);
    wb_error_set(&bed->fault, "%s%s%s: %s", problem->build ? problem->build->source : problem->name,
                 *label.text ? ", with " : "", label.text, what);
}

void wb_testbed_stop_workers(wb_testbed *bed) {
    for (size_t i = 0; bed->witness_workers && i < WB_MAX_SOLVERS; i++)
        wb_worker_stop(&bed->witness_workers[i]);
}

void wb_testbed_close(wb_testbed *bed) {
    wb_testbed_stop_workers(bed);
    wb_history_free(&bed->history);
    if (bed->instance)
        close(bed->arrays);
    bed->instance = NULL;
}
