#include "bench/worker/program/tables.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/worker/program/peak.h"
#include "bench/worker/program/stage.h"
#include "bench/worker/program/statics.h"
#include "support/process.h"
#include "support/statistics.h"

static bool watching;

static void announce(wb_stage stage, wb_solver_reply *reply) {
    wb_announce_stage(reply->stage = stage);
}

/* A block that fits no hole comes from there. */
static const char *end_of_heap(void) {
    enum { BEYOND_HOLES = 64 << 10 };
    void *block = malloc(BEYOND_HOLES);
    const volatile uintptr_t address = (uintptr_t)block;
    free(block);
    // NOLINTNEXTLINE(performance-no-int-to-ptr,clang-analyzer-unix.Malloc): it is only a hint
    return (const char *)address;
}

double wb_tables_build(wb_tables *tables, const wb_instance *instances, size_t count, size_t index,
                       wb_solver_reply *reply) {
    if (!tables->setup)
        return 0;
    if (!tables->items) {
        tables->items =
            memset(wb_resize(NULL, count, sizeof(wb_table)), 0, count * sizeof(wb_table));
        tables->count = count;
    }
    wb_table *table = &tables->items[index];
    wb_heap_meter *meter = watching ? wb_loaded_meter() : NULL;
    table->start = count > 1 ? end_of_heap() : NULL;
    announce(WB_SETTING_UP, reply);
    if (meter)
        meter->watching = true;
    wb_now(); /* so that the clock's own code is in the cache */
    const double start = wb_now();
    table->state = tables->setup(instances[index].arrays);
    const double seconds = wb_now() - start;
    if (meter)
        meter->watching = false;
    announce(WB_CALLING, reply);
    table->end = count > 1 ? end_of_heap() : NULL;
    table->built = true;
    return fmax(seconds, 1e-9);
}

static void tear_down(const wb_tables *tables, wb_table *table, wb_solver_reply *reply) {
    if (table->built && tables->teardown) {
        announce(WB_TEARING_DOWN, reply);
        tables->teardown(table->state);
        announce(WB_CALLING, reply);
    }
    table->built = false;
}

void wb_tables_build_timed(wb_tables *tables, const wb_instance *instances, size_t count,
                           bool repeat, wb_solver_reply *reply) {
    enum { ENOUGH_TIMES = 9 };
    static const double ENOUGH_SECONDS = 2e-3;
    if (!tables->setup || count == 0)
        return;
    double *times = wb_resize(NULL, count + ENOUGH_TIMES, sizeof *times), total = 0;
    size_t done = 0;
    for (; done < count ||
           (repeat && tables->teardown && done < ENOUGH_TIMES && total < ENOUGH_SECONDS);
         done++) {
        if (done >= count)
            tear_down(tables, &tables->items[done % count], reply);
        total += times[done] = wb_tables_build(tables, instances, count, done % count, reply);
    }
    reply->usage.setup.seconds = wb_median(times, done);
    free(times);
}

typedef struct {
    uint64_t sum;
    int memory; /* this process's, as a file */
    bool whole;
} summing;

/* A mapping may have gaps and guard pages, which reading it as a file survives. */
static void add_range(const char *start, size_t bytes, bool is_mapping, void *visitor) {
    enum { PAGE = 4096 };
    static const size_t MOST_MAPPED = (size_t)4 << 30;
    summing *s = visitor;
    if (!is_mapping)
        s->sum += wb_mix((uintptr_t)start + wb_fingerprint(start, bytes));
    s->whole &= !is_mapping || (bytes <= MOST_MAPPED && s->memory >= 0);
    for (const char *at = start; is_mapping && s->whole && at < start + bytes; at += PAGE) {
        char page[PAGE];
        if (pread(s->memory, page, PAGE, (off_t)(uintptr_t)at) == PAGE)
            s->sum += wb_mix((uintptr_t)at + wb_fingerprint(page, PAGE));
    }
}

/* 0 if it cannot be told. */
static uint64_t fingerprint(const wb_tables *tables) {
    const wb_heap_meter *meter = wb_loaded_meter();
    if (!meter)
        return 0;
    summing s = {tables->in_statics ? wb_statics_fingerprint() : 0,
                 open("/proc/self/mem", O_RDONLY | O_CLOEXEC), true};
    const bool listed = meter->visit_watched(add_range, &s);
    if (s.memory >= 0)
        close(s.memory);
    return listed && s.whole ? s.sum | 1 : 0;
}

void wb_tables_watch(wb_tables *tables) {
    watching = tables->setup;
    tables->fingerprint = watching ? wb_statics_fingerprint() : 0;
}

void wb_tables_remember(wb_tables *tables, wb_setup_usage *usage) {
    if (!tables->setup)
        return;
    usage->in_statics = tables->in_statics = wb_statics_fingerprint() != tables->fingerprint;
    tables->fingerprint = fingerprint(tables);
    watching = false;
}

bool wb_tables_changed(const wb_tables *tables) {
    return tables->setup &&
           (tables->fingerprint == 0 || fingerprint(tables) != tables->fingerprint);
}

void wb_table_fetch(const wb_table *table) {
    enum { CACHE_LINE = 64, MOST_BYTES = 2 << 20 }; /* more would only push itself out again */
    const uintptr_t bytes = (uintptr_t)table->end - (uintptr_t)table->start;
    for (size_t at = 0; bytes <= MOST_BYTES && at < bytes; at += CACHE_LINE)
        __builtin_prefetch(table->start + at);
}

void wb_tables_free(wb_tables *tables, wb_solver_reply *reply) {
    for (size_t i = 0; i < tables->count; i++)
        tear_down(tables, &tables->items[i], reply);
    free(tables->items);
    tables->items = NULL;
    tables->count = 0;
}
