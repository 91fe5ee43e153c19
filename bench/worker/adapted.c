/* A callee in this process: a pasted C or C++ solution, behind the adapter that it was
 * built with. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/worker/callee.h"
#include "support/memory.h"

typedef struct {
    wb_callee callee;
    const wb_adapter *adapter;
    void *staged[WB_MOST_CALLS];
    size_t calls;
    char *printed;
} adapted;

static void stage(wb_callee *callee, const wb_instance *const *batch, size_t calls) {
    adapted *a = (adapted *)callee;
    for (a->calls = 0; a->calls < calls; a->calls++) {
        wb_actuals actuals;
        wb_function_actuals(&callee->function, batch[a->calls], &actuals);
        a->staged[a->calls] = a->adapter->stage(actuals.items);
        free(actuals.matrix);
    }
}

static void call(wb_callee *callee) {
    const adapted *a = (adapted *)callee;
    for (size_t i = 0; i < a->calls; i++)
        a->adapter->call(a->staged[i]);
}

static const char *printed(wb_callee *callee, size_t index) {
    adapted *a = (adapted *)callee;
    size_t length = 0;
    free(a->printed);
    a->printed = NULL;
    FILE *out = open_memstream(&a->printed, &length);
    if (out)
        a->adapter->print(a->staged[index], out);
    if (out && fclose(out) == 0)
        return a->printed;
    callee->outcome = WB_FAIL(&callee->message, WB_MEMORY, "no memory to write out the answer");
    return "";
}

static void release(wb_callee *callee) {
    adapted *a = (adapted *)callee;
    while (a->calls > 0)
        a->adapter->release(a->staged[--a->calls]);
}

wb_status wb_adapted_load(const char *path, wb_callee **callee, wb_error *error) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *address = library ? dlsym(library, WB_ADAPTER_SYMBOL) : NULL;
    if (!address)
        return WB_FAIL(error, WB_BAD_INPUT, "%s", dlerror());
    const wb_adapter *(*adapter)(void) = NULL;
    memcpy(&adapter, &address, sizeof address);
    adapted *a = wb_keep(1, sizeof *a);
    *a = (adapted){{stage, call, printed, release, .outcome = WB_UNVERIFIED}, .adapter = adapter()};
    *callee = &a->callee;
    return WB_OK;
}
