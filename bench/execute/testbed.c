#include "bench/execute/testbed.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/solvers/build.h"
#include "support/scratch.h"

wb_testbed wb_testbed_for(const wb_source *source, wb_error *error) {
    return (wb_testbed){.problem = source->problem,
                        .timeout = source->request.timeout,
                        .memory_limit = source->request.memory_limit,
                        .judge = source->request.reading.judge,
                        .doubles_only = true,
                        .error = error};
}

wb_testbed *wb_testbed_aside(wb_testbed *testbed) {
    if (!testbed->aside) {
        testbed->aside = wb_keep(1, sizeof *testbed);
        *testbed->aside =
            (wb_testbed){testbed->problem, testbed->timeout,      testbed->memory_limit,
                         testbed->judge,   testbed->doubles_only, .error = testbed->error};
    }
    return testbed->aside;
}

static wb_status cannot_hand_over(const wb_testbed *testbed) {
    return WB_FAIL(testbed->error, WB_UNABLE, "cannot hand the instance to a worker: %s",
                   strerror(errno));
}

wb_status wb_testbed_load(wb_testbed *testbed, const wb_instance *instance,
                          const wb_coordinates *coordinates) {
    static uint64_t unrelated; /* a group of its own for each, in which it can still be retried */
    if (!testbed->instance)
        testbed->arrays = memfd_create("walkbench-instance", MFD_CLOEXEC);
    testbed->instance = instance;
    testbed->coordinates =
        coordinates ? *coordinates : (wb_coordinates){.group = wb_mix(++unrelated)};
    testbed->remembered = coordinates;
    testbed->fault.text[0] = '\0';
    testbed->saved = false;
    testbed->pool_bytes = 0;
    bool written = lseek(testbed->arrays, 0, SEEK_SET) == 0;
    for (size_t i = 0; i < instance->array_count && written; i++)
        written = wb_write_all(testbed->arrays, instance->arrays[i].data,
                               wb_array_bytes(instance->arrays[i]));
    return written ? WB_OK : cannot_hand_over(testbed);
}

wb_status wb_testbed_add_pool(wb_testbed *testbed, const wb_instance *pool, size_t count) {
    const bool placed = lseek(testbed->arrays, (off_t)wb_instance_bytes(pool), SEEK_SET) >= 0;
    FILE *out = placed ? fdopen(dup(testbed->arrays), "w") : NULL;
    if (!out)
        return cannot_hand_over(testbed);
    fwrite(&(size_t){0}, sizeof(size_t), 1, out);
    for (const wb_instance *each = pool + 1; each < pool + count; each++) {
        fwrite(each->scalars, sizeof each->scalars, 1, out);
        for (size_t i = 0; i < each->array_count; i++)
            fwrite(&each->arrays[i].count, sizeof(size_t), 1, out);
        for (size_t i = 0; i < each->array_count; i++)
            fwrite(each->arrays[i].data, 1, wb_array_bytes(each->arrays[i]), out);
        testbed->pool_bytes += sizeof *each + wb_instance_bytes(each);
    }
    const bool failed = ferror(out);
    return fclose(out) == 0 && !failed ? WB_OK : cannot_hand_over(testbed);
}

size_t wb_testbed_mark(const wb_testbed *testbed) {
    size_t mark = 0;
    const off_t offset = (off_t)wb_instance_bytes(testbed->instance);
    return pread(testbed->arrays, &mark, sizeof mark, offset) == sizeof mark ? mark : 0;
}

wb_worker *wb_witness_worker(wb_testbed *testbed, const wb_solver *solver) {
    if (!testbed->witness_workers)
        testbed->witness_workers = wb_keep(WB_MAX_SOLVERS, sizeof(wb_worker));
    return &testbed->witness_workers[solver->form == WB_LINKED ? 0 : solver->index];
}

wb_status wb_testbed_save(wb_testbed *testbed) {
    if (!testbed->path) {
        WB_TRY(wb_fresh_path(&testbed->path, testbed->error));
        testbed->path = wb_sprintf("%s-instance.txt", testbed->path);
    }
    if (!testbed->saved)
        WB_TRY(wb_save_instance(testbed->problem, testbed->instance, testbed->judge, testbed->path,
                                testbed->error));
    testbed->saved = true;
    return WB_OK;
}

void wb_testbed_blame(wb_testbed *testbed, const char *what) {
    const wb_problem *problem = testbed->problem;
    if (*testbed->fault.text)
        return;
    const wb_params params = problem->measure(problem, testbed->instance);
    const wb_error label = wb_params_label(&params);
    wb_error_set(&testbed->fault, "%s%s%s: %s",
                 problem->build ? problem->build->source : problem->name,
                 *label.text ? ", with " : "", label.text, what);
}

void wb_testbed_stop_workers(wb_testbed *testbed) {
    for (wb_testbed *each = testbed; each; each = each->aside)
        for (size_t i = 0; each->witness_workers && i < WB_MAX_SOLVERS; i++)
            wb_worker_stop(&each->witness_workers[i]);
}

void wb_testbed_close(wb_testbed *testbed) {
    wb_testbed_stop_workers(testbed);
    for (wb_testbed *each = testbed; each; each = each->aside) {
        wb_history_free(&each->history);
        if (each->instance)
            close(each->arrays);
        each->instance = NULL;
    }
}
