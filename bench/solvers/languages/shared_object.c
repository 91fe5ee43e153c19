#include "bench/solvers/compiled.h"

const wb_language wb_shared_object_language = {
    .name = "a shared object",
    .extensions = ".so",
    .comment = "//",
    .open = wb_open_compiled,
    .longest_warm_up = WB_NATIVE_WARM_UP,
};
