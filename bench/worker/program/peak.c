/* The stack below is painted first, and the lowest byte that has lost its paint tells the depth.
 * Beyond the paint, the system's count of the stack's pages tells it. */
#include "bench/worker/program/peak.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/worker/program/meter.h"
#include "support/files.h"

enum {
    PAINT = 0xA5,
    PAINTED_BYTES = 1 << 20, /* beyond this, a page more or less is under 0.5% */
    /* The resident set also grows by code that is paged in, by the allocator's gaps, and by up to a
     * huge page. */
    RESIDENT_SLACK = 3 << 20
};

typedef struct {
    size_t resident, highest, stack;
} usage;

static size_t field_bytes(const char *status, const char *field) {
    const char *line = strstr(status, field);
    return line ? 1024 * strtoull(line + strlen(field), NULL, 10) : 0;
}

static usage read_usage(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", (int)process);
    wb_buffer status = {0};
    wb_error unused;
    wb_read_file(path, &status, &unused);
    const char *text = wb_buffer_text(&status);
    const usage found = {field_bytes(text, "VmRSS:"), field_bytes(text, "VmHWM:"),
                         field_bytes(text, "VmStk:")};
    wb_buffer_free(&status);
    return found;
}

/* Both have the same frame, which lies where those of the work do in between. */
__attribute__((noinline)) static size_t visit_stack(bool paint) {
    unsigned char below[PAINTED_BYTES];
    __asm__ volatile("" : "=m"(below)); /* it holds whatever was there */
    size_t untouched = 0;
    if (paint)
        memset(below, PAINT, sizeof below);
    while (!paint && untouched < sizeof below && below[untouched] == PAINT)
        untouched++;
    __asm__ volatile("" : : "m"(below));
    return sizeof below - untouched;
}

bool wb_count_covers(size_t counted, size_t grown) {
    return grown <= 2 * counted + RESIDENT_SLACK;
}

size_t wb_restart_peak(pid_t process) {
    static const char RESET_PEAK = '5';
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/clear_refs", (int)process);
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file >= 0) {
        wb_write_all(file, &RESET_PEAK, 1);
        close(file);
    }
    return wb_resident_peak(process);
}

size_t wb_resident_peak(pid_t process) {
    return read_usage(process).highest;
}

wb_heap_meter *wb_loaded_meter(void) {
    static wb_heap_meter *heap;
    static bool sought;
    if (!sought)
        heap = dlsym(RTLD_DEFAULT, WB_HEAP_METER_SYMBOL);
    sought = true;
    return heap;
}

ptrdiff_t wb_heap_bytes(void) {
    return wb_loaded_meter() ? atomic_load(&wb_loaded_meter()->bytes) : 0;
}

void wb_measure_peak(void (*work)(void *), void *argument, const size_t *not_its_own,
                     wb_solver_reply *reply) {
    wb_heap_meter *heap = wb_loaded_meter();
    if (heap)
        visit_stack(true);
    const usage before = read_usage(getpid());
    const ptrdiff_t held = wb_heap_bytes();
    if (heap) {
        heap->peak = held;
        visit_stack(true); /* again, as reading has used some of it */
    }
    const size_t allocations = heap ? heap->allocations : 0;
    work(argument);
    reply->usage.allocations = heap ? (double)(heap->allocations - allocations) : NAN;
    const size_t allocated = heap ? (size_t)(heap->peak - held) : 0,
                 painted = heap ? visit_stack(false) : 0;
    const usage after = read_usage(getpid());
    const size_t stack =
        after.stack > before.stack ? PAINTED_BYTES + after.stack - before.stack : painted;
    const size_t grown = after.highest - WB_MIN(after.highest, before.resident + *not_its_own);
    const size_t counted = allocated + stack;
    reply->usage.meter = heap && wb_count_covers(counted, grown) ? WB_HEAP_AND_STACK : WB_RESIDENT;
    reply->usage.peak_bytes = reply->usage.meter == WB_RESIDENT ? grown : counted;
}

/* What it has freed again is still resident, as the heap never shrinks. */
size_t wb_measure_kept(void (*work)(void *), void *argument) {
    wb_heap_meter *heap = wb_loaded_meter();
    const size_t resident = read_usage(getpid()).resident;
    const ptrdiff_t held = wb_heap_bytes();
    if (heap)
        heap->peak = held;
    work(argument);
    const size_t kept = (size_t)WB_MAX(wb_heap_bytes() - held, 0),
                 most = heap ? (size_t)(heap->peak - held) : 0;
    const size_t now = read_usage(getpid()).resident, grown = now - WB_MIN(now, resident);
    wb_restart_peak(getpid());
    return heap && wb_count_covers(most, grown) ? kept : grown - (most - kept);
}
