/* The parts of a built-in problem, from which its descriptor is made. */
#pragma once

#include "bench/problems/problem.h"
#include "kernels/problem.h"

typedef struct {
    const char *summary;
    const wb_parameter *parameters;
    const wb_kernels *kernels;
    const wb_family *families;
    const wb_probes *probes;
    const wb_format *format;

    /* The function solve_NAME that a user's candidate defines; see wb_signature. */
    const char *declaration, *sizes;
    const wb_function *functions;
    const char *candidate_scope;
    /* Null, or a function that says what a candidate's function cannot be told, or gives null. */
    const char *(*beyond_candidate)(const wb_instance *instance);
    /* Null, or a function that changes the scalars of `instance` as a solver may have misread them,
     * in each way by index, and says how; null after the last. */
    const char *(*misread)(size_t index, wb_instance *instance);
    wb_tabulate *tabulate; /* or null */
} wb_built_in;

#define WB_DECLARE_BUILT_IN(name) extern const wb_built_in wb_##name##_problem;
WB_PROBLEMS(WB_DECLARE_BUILT_IN)

const wb_problem *wb_describe_built_in(const wb_built_in *parts);

wb_context wb_context_of(const wb_config *config);

/* The descriptor's `suspect`, for a problem whose answers are counts. */
bool wb_suspect_count(const wb_built_in *parts, const wb_question *question, size_t index,
                      wb_suspicion *suspicion);
