/* walkbench-stacks.so; see bench/worker/environment.h. */
#include <pthread.h>
#include <stdlib.h>

#include "bench/worker/environment.h"

__attribute__((constructor)) static void set_stack_of_threads(void) {
    const char *bytes = getenv(WB_THREAD_STACK_VARIABLE);
    pthread_attr_t attributes;
    if (!bytes || pthread_getattr_default_np(&attributes) != 0)
        return;
    if (pthread_attr_setstacksize(&attributes, strtoul(bytes, NULL, 10)) == 0)
        pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}
