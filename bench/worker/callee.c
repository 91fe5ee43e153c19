#include "bench/worker/callee.h"

#include <string.h>

#include "support/memory.h"

/* No symbol of C starts with either. */
enum { ADAPTED = '+', INTERPRETED = '%' };

const char *wb_callee_address(const wb_function *function, bool interpreted) {
    return wb_sprintf("%c%s", interpreted ? INTERPRETED : ADAPTED, wb_function_address(function));
}

bool wb_is_callee_address(const char *symbol) {
    return *symbol == ADAPTED || *symbol == INTERPRETED;
}

wb_status wb_callee_open(const char *address, const char *code, wb_callee **callee,
                         wb_error *error) {
    WB_TRY(*address == INTERPRETED ? wb_interpreter_start(code, callee, error)
                                   : wb_adapted_load(code, callee, error));
    (*callee)->function = wb_function_at(address + 1);
    return WB_OK;
}

bool wb_callee_answer(wb_callee *callee, size_t call, const wb_instance *instance,
                      wb_answer *answer) {
    enum { LONGEST_QUOTE = 80 };
    const char *printed = callee->printed(callee, call);
    const wb_function *function = &callee->function;
    if (callee->outcome != WB_UNVERIFIED)
        return false;
    const bool in_place = *printed == WB_IN_PLACE;
    printed += in_place;
    answer->in_place = in_place;
    if (wb_function_answer(function, instance, printed, answer))
        return true;
    const char *wanted = "a whole number";
    if (!function->kernels)
        wanted = function->answer_type == WALKBENCH_CHAR
                     ? "a string"
                     : wb_sprintf("%s%s", *printed == '[' ? "a flat list of " : "",
                                  wb_types[function->answer_type].name);
    else if (function->kernels->answer == WB_PROBABILITY)
        wanted = "a number";
    callee->outcome =
        WB_FAIL(&callee->message, WB_MISTAKEN, "it returned %s%.*s%s, where the answer takes %s",
                in_place ? "nothing, and left its first argument as " : "", LONGEST_QUOTE, printed,
                strlen(printed) > LONGEST_QUOTE ? "..." : "", wanted);
    return false;
}
