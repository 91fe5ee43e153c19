#include "formats/input/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/number.h"
#include "support/companion.h"
#include "support/files.h"
#include "support/process.h"

static wb_status explain(const wb_filter *filter, const wb_process *process, wb_event event,
                         const char *name, wb_error *error) {
    const char *said = wb_buffer_text(&process->errors);
    const int length = (int)WB_MIN(strcspn(said, "\n"), 800);
    if (event == WB_TIMED_OUT)
        return WB_FAIL(error, WB_UNABLE, "%s takes too long to read: the limit for its size is %s",
                       name, wb_seconds_label(filter->seconds).text);
    if (event == WB_OVER_MEMORY)
        return WB_FAIL(error, WB_UNABLE,
                       "%s takes too much memory to read: the limit for its size is %s", name,
                       wb_bytes_label((double)filter->memory_limit).text);
    if (process->exit_code == WB_FILTER_REFUSED)
        return WB_FAIL(error, WB_UNABLE, "%s: %.*s", name, length, said);
    if (event == WB_STARVED || process->exit_code == WB_UNABLE)
        return wb_out_of_memory(name, error);
    if (process->exit_code == WB_NOT_FOUND) /* the loader's, for a library that it cannot map */
        return WB_FAIL(error, WB_UNABLE, "cannot read %s: %.*s", name, length, said);
    if (process->exit_code == WB_BAD_INPUT)
        return WB_FAIL(error, WB_BAD_INPUT, "%s: %.*s", name, length, said);
    return WB_FAIL(error, WB_BAD_INPUT, "%s could not be read: %s ended with %s%s%.*s", name,
                   filter->program, wb_process_ending(process->exit_code, process->signal),
                   length ? ": " : "", length, said);
}

static wb_status collect(wb_filter *filter, wb_process *process, int fd, wb_bytes *out,
                         wb_error *error) {
    const double deadline = wb_now() + filter->seconds;
    wb_event event = WB_READY;
    for (bool ended = false; !ended;) {
        if (event == WB_READY)
            event = wb_process_watch(process, fd, deadline - wb_now());
        WB_TRY(wb_bytes_read(out, fd, &ended, error));
    }
    if (event == WB_READY)
        event = wb_process_watch(process, -1, deadline - wb_now());
    if (event != WB_EXITED || process->exit_code != WB_OK)
        return explain(filter, process, event, out->name, error);
    filter->remark = wb_buffer_keep(&process->output);
    return WB_OK;
}

wb_status wb_filter_run(wb_filter *filter, wb_bytes *out, wb_error *error) {
    enum { PIPE_BYTES = 1 << 20 };
    /* igraph brings in OpenBLAS, whose idle threads would each reserve a large buffer. */
    static const char *const environment[] = {"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", NULL};
    const char *program = wb_hold_companion(filter->program);
    if (!program)
        return wb_companion_missing(filter->program, error);
    int ends[2] = {-1, -1};
    const int input = memfd_create("input", MFD_CLOEXEC);
    wb_process process = {.memory_limit = filter->memory_limit};
    wb_status status = WB_OK;
    if (input < 0 || !wb_write_all(input, filter->input, filter->length) ||
        pipe2(ends, O_CLOEXEC) != 0)
        status = WB_FAIL(error, WB_UNABLE, "cannot pass %s to %s: %s", out->name, filter->program,
                         strerror(errno));
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);
    const wb_launch launch = {.argv = (const char *[]){filter->program, filter->argument, NULL},
                              .program = program,
                              .environment = environment,
                              .passed = (int[]){input, ends[1]}};
    if (status == WB_OK)
        status = wb_process_start(&process, &launch, error);
    close(input);
    close(ends[1]);
    if (status == WB_OK)
        status = collect(filter, &process, ends[0], out, error);
    close(ends[0]);
    wb_process_free(&process);
    return status;
}
