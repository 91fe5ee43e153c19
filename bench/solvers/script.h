/* Users' code in an interpreted language. Its driver in glue/ looks into the file, and runs its
 * function. A file that defines none of the signature's functions is a program. */
#pragma once

#include "bench/solvers/solver.h"

wb_candidate_opener wb_open_script;

/* The rest is for a problem in such a language. This finds its interpreter and its files, and runs
 * none of its code. */
wb_status wb_prepare_script(wb_build *build, wb_error *error);

/* The command that starts its driver in a role, with one more word NAME=VALUE. */
const char *wb_driver_command(const wb_build *build, const char *role, const char *extra);

/* Makes `solver`, which has its build, the problem's own of that name. */
void wb_adopt_script_solver(const wb_value_signature *values, wb_solver *solver);
