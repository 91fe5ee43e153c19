/* Finding the solver in pasted C++: the public method of Solution, or else the function, that the
 * others serve. */
#pragma once

#include "bench/solvers/build.h"

typedef struct {
    const char *name; /* null if the file is a program; "Solution::" is before that of a method */
    bool is_method;
    bool defines_list_node, defines_tree_node;
} wb_entry_point;

/* It reads only words and brackets. Fails if several functions could be meant. */
wb_status wb_find_entry_point(const wb_build *build, size_t arity, wb_entry_point *entry,
                              wb_error *error);

/* For a file in any language where there was a choice: says which function is the solver, or with
 * null that it is a program. */
void wb_tell_entry_point(const wb_build *build, const char *function);
