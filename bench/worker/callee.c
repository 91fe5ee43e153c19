#include "bench/worker/callee.h"

#include "bench/worker/adapted.h"
#include "bench/worker/interpreter.h"
#include "support/memory.h"

/* No symbol of C starts with either. */
enum { ADAPTED = '+', INTERPRETED = '%' };

const char *wb_callee_address(const wb_function *function, bool interpreted) {
    return wb_sprintf("%c%s", interpreted ? INTERPRETED : ADAPTED, wb_function_address(function));
}

bool wb_is_callee_address(const char *symbol) {
    return *symbol == ADAPTED || *symbol == INTERPRETED;
}

bool wb_is_interpreted_address(const char *address) {
    return *address == INTERPRETED;
}

wb_function wb_callee_function(const char *address) {
    return wb_function_at(address + 1);
}

static wb_status solve_in_interpreter(wb_interpreter *interpreter, const wb_instance *instance,
                                      wb_answer *answer, wb_error *error) {
    wb_dialogue *dialogue = &interpreter->dialogue;
    wb_dialogue_say(dialogue, "solve");
    wb_interpreter_add(interpreter, instance);
    if (!wb_dialogue_ask(dialogue, WB_JOBS_DEADLINE))
        return WB_FAIL(error, WB_WRONG, "%s", dialogue->message.text);
    wb_dialogue_take(dialogue); /* the seconds */
    const wb_packed printed = wb_dialogue_take(dialogue);
    return wb_read_printed(&interpreter->function, instance, printed.bytes, printed.length, answer,
                           error) == WB_UNVERIFIED
               ? WB_OK
               : WB_WRONG;
}

wb_status wb_callee_solve(const char *address, const char *code, const wb_instance *instance,
                          wb_answer *answer, wb_error *error) {
    if (wb_is_interpreted_address(address)) {
        wb_interpreter *interpreter = wb_keep(1, sizeof *interpreter);
        interpreter->function = wb_callee_function(address);
        WB_TRY(wb_interpreter_open(interpreter, code, "", error));
        return solve_in_interpreter(interpreter, instance, answer, error);
    }
    wb_adapted *adapted = wb_keep(1, sizeof *adapted);
    adapted->function = wb_callee_function(address);
    WB_TRY(wb_adapted_load(adapted, code, error));
    if (wb_adapted_stage(adapted, &instance, 1, error) != WB_UNVERIFIED)
        return WB_WRONG;
    wb_adapted_call(adapted);
    return wb_adapted_answer(adapted, 0, instance, answer, error) == WB_UNVERIFIED ? WB_OK
                                                                                   : WB_WRONG;
}
