#include "kernels/problem.h"

#include <stdlib.h>
#include <string.h>

#define ADDRESS_OF_PROBLEM(name) &wb_##name##_problem,
const wb_problem *const wb_problems[] = {WB_PROBLEMS(ADDRESS_OF_PROBLEM) NULL};

wb_status wb_problem_find(const char *name, const wb_problem **problem, wb_error *error) {
    const char *names[WB_COUNT(wb_problems)];
    size_t count = 0;
    for (; wb_problems[count]; count++) {
        names[count] = wb_problems[count]->name;
        if (strcmp(name, names[count]) == 0) {
            *problem = wb_problems[count];
            return WB_OK;
        }
    }
    wb_error_unknown(error, "problem", name, names, count);
    return WB_BAD_INPUT;
}

size_t wb_problem_index(const wb_problem *problem) {
    size_t index = 0;
    while (wb_problems[index] != problem)
        index++;
    return index;
}

wb_status wb_algorithm_find(const wb_algorithm *const *list, const char *name,
                            const wb_algorithm **algorithm, wb_error *error) {
    const char *names[WB_MAX_ALGORITHMS];
    size_t count = 0;
    for (; list[count]; count++) {
        names[count] = list[count]->name;
        if (strcmp(name, names[count]) == 0) {
            *algorithm = list[count];
            return WB_OK;
        }
    }
    wb_error_unknown(error, "algorithm", name, names, count);
    return WB_BAD_INPUT;
}

void wb_instance_settle(wb_instance *instance, bool exact, uint64_t fallback_mod) {
    if (instance->problem->answer == WB_RESIDUE && instance->mod == 0) {
        instance->mod = fallback_mod;
        exact |= fallback_mod == 0;
    }
    instance->exact = exact;
    if (exact)
        instance->mod = 0;
}

size_t wb_instance_bytes(const wb_instance *instance) {
    size_t bytes = 0;
    for (size_t i = 0; i < WB_MAX_ARRAYS; i++)
        bytes += instance->arrays[i].bytes;
    return bytes;
}

void wb_instance_free(wb_instance *instance) {
    for (size_t i = 0; i < WB_MAX_ARRAYS; i++)
        free((void *)instance->arrays[i].data);
    *instance = (wb_instance){0};
}

double wb_instance_tolerance(const wb_instance *instance) {
    /* Each of the two may be off by the tolerance, in opposite directions. */
    return instance->problem->tolerance ? 2 * instance->problem->tolerance(instance) : 0;
}
