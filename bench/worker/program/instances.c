#include "bench/worker/program/instances.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/worker/program/guard.h"

typedef struct {
    int file;
    off_t offset;
} reading;

/* Other workers may be reading the same file, so its own position is of no use. */
static ssize_t read_on(void *cookie, char *to, size_t bytes) {
    reading *r = cookie;
    const ssize_t count = pread(r->file, to, bytes, r->offset);
    r->offset += WB_MAX(count, 0);
    return count;
}

static FILE *from_start(reading *r) {
    FILE *in = fopencookie(r, "r", (cookie_io_functions_t){.read = read_on});
    if (!in)
        _exit(WB_UNABLE);
    return in;
}

static void take(FILE *in, void *to, size_t bytes) {
    if (fread(to, 1, bytes, in) != bytes)
        _exit(WB_UNABLE);
}

/* Reads what comes before the arrays of an instance other than the first. */
static void take_head(FILE *in, size_t index, wb_instance *instance) {
    if (index == 1)
        take(in, &(size_t){0}, sizeof(size_t)); /* the mark */
    take(in, instance->scalars, sizeof instance->scalars);
    for (size_t i = 0; i < instance->array_count; i++)
        take(in, &instance->arrays[i].count, sizeof(size_t));
}

wb_instances wb_instances_load(int file, const wb_job *job) {
    const size_t count = WB_MAX(WB_MAX(job->solvers[0].instances, job->solvers[1].instances), 1);
    const wb_instances loaded = {wb_resize(NULL, count, sizeof(wb_instance)), count, file};
    FILE *in = from_start(&(reading){file, 0});
    for (size_t index = 0; index < count; index++) {
        wb_instance *instance = &loaded.items[index];
        *instance = job->instance;
        instance->recipe = NULL;
        if (index > 0)
            take_head(in, index, instance);
        for (wb_array *a = instance->arrays; a < instance->arrays + instance->array_count; a++) {
            void *data = wb_guarded_room(a->type, a->count);
            if (!data)
                _exit(WB_EXIT_NO_MEMORY);
            a->data = data;
            take(in, data, wb_array_bytes(*a));
        }
    }
    fclose(in);
    return loaded;
}

void wb_instances_free(wb_instances *instances) {
    for (size_t i = 0; i < instances->count; i++)
        wb_instance_free(&instances->items[i]);
    free(instances->items);
}

static bool is_as_sent(FILE *in, wb_array array) {
    for (size_t at = 0, bytes = wb_array_bytes(array); at < bytes;) {
        char block[1 << 16];
        const size_t length = WB_MIN(sizeof block, bytes - at);
        take(in, block, length);
        if (memcmp(block, (const char *)array.data + at, length) != 0)
            return false;
        at += length;
    }
    return wb_guard_is_intact(array);
}

static bool is_intact(FILE *in, size_t index, const wb_instance *instance) {
    if (index > 0)
        take_head(in, index, &(wb_instance){.array_count = instance->array_count});
    bool intact = true;
    for (size_t i = 0; intact && i < instance->array_count; i++)
        intact = is_as_sent(in, instance->arrays[i]);
    return intact;
}

size_t wb_first_changed(const wb_instances *instances) {
    FILE *in = from_start(&(reading){instances->file, 0});
    size_t index = 0;
    while (index < instances->count && is_intact(in, index, &instances->items[index]))
        index++;
    fclose(in);
    return index;
}

void wb_instances_mark(const wb_instances *instances, size_t index) {
    if (pwrite(instances->file, &index, sizeof index, (off_t)wb_instance_bytes(instances->items)) <
        0)
        _exit(WB_UNABLE);
}
