/* Candidates in C or C++, as source or as a shared object. */
#pragma once

#include "bench/solvers/solver.h"

wb_candidate_opener wb_open_compiled;
