#include "bench/worker/environment.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/memory.h"

/* Without it, Python's sets and dictionaries would do other work in each process. */
static const char FIXED_HASHES[] = "PYTHONHASHSEED=0";

static size_t usual_stack_bytes(void) {
    enum { WITHOUT_LIMIT = 8 << 20 };
    struct rlimit stack;
    return getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != RLIM_INFINITY ? stack.rlim_cur
                                                                                   : WITHOUT_LIMIT;
}

const char *const *wb_worker_environment(wb_surroundings wanted) {
    static const char GOOGLE_BENCHMARKS[] = "BENCHMARK_"; /* it reads its flags from these */
    const char *first = wanted.interpreter ? ""
                        : wanted.allocator ? wanted.allocator
                                           : getenv("LD_PRELOAD");
    wb_strings words = {0};
    WB_APPEND(words, "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb="
                     "16:verify_asan_link_order=0");
    if (first || wanted.stacks)
        WB_APPEND(words, wb_sprintf("LD_PRELOAD=%s:%s", first ? first : "",
                                    wanted.stacks ? wanted.stacks : ""));
    if (wanted.stacks)
        WB_APPEND(words, wb_sprintf(WB_THREAD_STACK_VARIABLE "=%zu", usual_stack_bytes()));
    if (wanted.judged)
        WB_APPEND(words, "ONLINE_JUDGE=1");
    if (wanted.interpreter)
        WB_APPEND(words, FIXED_HASHES);
    if (wanted.bound)
        WB_APPEND(words, "LD_BIND_NOW=1");
    for (char **each = environ; *each; each++)
        if (strncmp(*each, GOOGLE_BENCHMARKS, strlen(GOOGLE_BENCHMARKS)) == 0)
            WB_APPEND(words, wb_sprintf("%.*s", (int)strcspn(*each, "="), *each));
    WB_APPEND(words, NULL);
    return words.items;
}

/* The worker's allocator is not for it. */
const char *const *wb_interpreter_environment(void) {
    const char *preloaded = getenv("LD_PRELOAD"),
               *stacks = preloaded ? strrchr(preloaded, ':') : NULL;
    wb_strings words = {0};
    WB_APPEND(words, wb_sprintf("LD_PRELOAD=%s", stacks ? stacks + 1 : ""));
    WB_APPEND(words, FIXED_HASHES);
    WB_APPEND(words, NULL);
    return words.items;
}
