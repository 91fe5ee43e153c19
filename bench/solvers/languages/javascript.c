#include <sys/resource.h>

#include "bench/solvers/script.h"

/* Node.js takes no notice of the stack that its process has, so it is told of a deep one, as far as
 * the system allows. */
static const char *interpreter_flags(void) {
    /* Some 300,000 calls. Endless recursion takes ever longer to fill a larger one. */
    enum { STACK_KIB = 32 << 10, MARGIN_KIB = 512 };
    struct rlimit stack = {0, RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &stack);
    return wb_sprintf("--stack-size=%d", (int)WB_MIN(stack.rlim_max >> 10, STACK_KIB) - MARGIN_KIB);
}

const wb_language wb_javascript_language = {
    .name = "JavaScript",
    .extensions = ".js .cjs .mjs",
    .comment = "//",
    .open = wb_open_script,
    .variable = "NODE",
    .tool = "node",
    .package = "nodejs",
    .glue_name = "driver.js",
    .longest_warm_up = 0.5,
    .why_uncountable = "Node.js compiles code as it runs, differently each time",
    .interpreter_flags = interpreter_flags,
    .driver_flags = "--experimental-vm-modules", /* to load an ES module afresh */
};
