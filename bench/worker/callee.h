/* A callee is a user's wb_function: behind an adapter (adapted.h), or in an interpreter
 * (interpreter.h). */
#pragma once

#include "bench/worker/function.h"

/* What stands for a solver's symbol where it is such a function. Its code is then the library with
 * its adapter, or the command that starts the interpreter. */
const char *wb_callee_address(const wb_function *function, bool interpreted);
bool wb_is_callee_address(const char *symbol);
bool wb_is_interpreted_address(const char *address);
wb_function wb_callee_function(const char *address);

/* Loads it, and calls it once. WB_WRONG means that it gave no answer. */
wb_status wb_callee_solve(const char *address, const char *code, const wb_instance *instance,
                          wb_answer *answer, wb_error *error);
