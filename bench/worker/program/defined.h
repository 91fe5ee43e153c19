/* Inside a worker: the user's problem, as its walkbench_define described it. */
#pragma once

#include "bench/worker/protocol.h"

/* A solver's function, and its companions, each of which may be null. */
typedef struct {
    walkbench_function function, inverse;
    walkbench_prepare *setup;
    walkbench_teardown *teardown;
} wb_solver_code;

typedef struct {
    wb_definition definition;
    walkbench_make *makers[WB_MAX_FAMILIES];
    wb_solver_code solvers[WB_MAX_SOLVERS];
    walkbench_call *call;
    walkbench_accepts *accepts; /* or null, as are the next two */
    walkbench_prepare *before;
    walkbench_after *after;
    walkbench_scorer *scorers[WB_MAX_SCORES];
} wb_defined_problem;

extern wb_defined_problem wb_defined;

/* Loads the library and calls its walkbench_define, unless that has been done. Only what cannot be
 * recorded is refused here; the harness judges the rest. */
void wb_define(const char *path);

/* The function of that name, or null with a message. The library stays loaded, with whatever state
 * it keeps from one call to the next. */
walkbench_function wb_load_function(const char *path, const char *symbol, wb_error *error);

/* The inputs as a checker or a score gets them. */
typedef struct {
    walkbench_author author;
    wb_array arrays[WB_MAX_ARRAYS];
} wb_signed_inputs;

wb_signed_inputs wb_sign_inputs(const wb_instance *instance, walkbench_author author);

/* Runs the recipe's generator. The instance gets the recipe as it turned out. */
void wb_make_instance(const wb_job *job, const wb_recipe *recipe, wb_shape *shape,
                      wb_instance *instance);

/* Ends the worker from inside the user's code, where there is no way to return an error. */
_Noreturn void wb_give_up(int exit_code, const char *format, ...) WB_PRINTF(2, 3);

/* Copies a name that the user's code passed to the function `api`. */
void wb_copy_name(char to[WB_NAME_BYTES], const char *name, const char *api);
