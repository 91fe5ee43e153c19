/* Families of instances, for `gen` and `run`. */
#pragma once

#include "gen/random.h"
#include "kernels/problem.h"

typedef struct {
    const char *name, *summary;
    const char *takes; /* which of the optional generator parameters, between spaces */
    wb_status (*make)(wb_params *params, wb_random *random, wb_instance *instance, wb_error *error);
} wb_family;

typedef struct {
    const wb_family *families; /* the default first; ends with a null name */
    const struct wb_prober *prober;
} wb_generator;

#define WB_DECLARE_GENERATOR(name) extern const wb_generator wb_##name##_generator;
WB_PROBLEMS(WB_DECLARE_GENERATOR)

const wb_generator *wb_generator_of(const wb_problem *problem);

/* Makes the instance, and completes `params` with the defaults and choices that went into it. */
wb_status wb_generate(const wb_problem *problem, wb_params *params, wb_instance *instance,
                      wb_error *error);

/* From malloc. Null, with a message, if it would take over half of the RAM. */
void *wb_generator_alloc(size_t count, size_t size, wb_error *error);

/* Whether `word` stands between spaces, or at an end, in `list`. */
bool wb_lists_word(const char *list, const char *word);
