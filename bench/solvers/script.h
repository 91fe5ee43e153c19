/* Candidates in an interpreted language. Its driver in glue/ looks into the file, and runs its
 * function. A file that defines none of the signature's functions is a program. */
#pragma once

#include "bench/solvers/solver.h"

wb_candidate_opener wb_open_script;
