/* What problems in C (own.h) and in Python (python.h) have in common: a definition, and generators
 * that draw. definition.c holds the former to the rules, and generators.c runs the latter. */
#pragma once

#include "bench/problems/problem.h"
#include "bench/worker/protocol.h"
#include "gen/recipe.h"

typedef struct wb_user_problem wb_user_problem;

/* One run of a generator. */
typedef struct {
    const wb_recipe *recipe; /* which has the seed too */
    wb_draw_mode draws;
    size_t memory_limit;
    double seconds;
    bool ran; /* to its end, so that a failure is one of what it made */
} wb_generation;

/* One small instance of a family, made when the problem is loaded. */
typedef struct {
    bool made;
    wb_instance instance;
    wb_error fault; /* why not */
    bool unrepeatable;
} wb_family_sample;

/* How generators are run in one language. */
typedef struct {
    /* WB_UNABLE means that the instance is too large. A message goes on from the generator's name.
     */
    wb_status (*run)(wb_user_problem *user, wb_generation *generation, wb_instance *instance,
                     wb_error *error);
    void (*restart)(wb_user_problem *user); /* The next run gets a fresh process. */
    double sample_seconds, seconds_an_item; /* that a generator may take */
    const char *source_of_chance;
    bool starts_slowly; /* A fresh process may take a second, so only the first audit gets one. */
} wb_generators;

struct wb_user_problem {
    wb_problem problem;
    wb_definition definition;
    const wb_generators *generators;
    double loaded_at;
    unsigned audits; /* how often the samples have been made again */
    wb_family_sample samples[WB_MAX_FAMILIES];
    /* A recipe has a setting that is no integer as its place in that setting's list. The default
     * comes first. */
    wb_strings words[WB_MAX_PARAMETERS];
};

/* The descriptor is constant to its users, but keeps a process and what it has learnt. */
static inline wb_user_problem *wb_user(const wb_problem *problem) {
    return (wb_user_problem *)problem;
}

/* With all that does not depend on its language or its definition. */
wb_status wb_user_start(wb_user_problem *user, const char *word, const char *name,
                        const wb_build *build, const wb_generators *generators, wb_error *error);

/* Sets the descriptor's parameters, families, solvers and scores. `solvers` gets the third, unless
 * it is null. */
wb_status wb_adopt_definition(wb_user_problem *user, wb_solver **solvers, wb_error *error);

/* The value of a size that a command leaves out. */
int64_t wb_middling_size(int64_t least, int64_t most);

/* With each size as near to `size` as it may be. */
wb_generation wb_sample_generation(const wb_user_problem *user, size_t family, int64_t size);
enum { WB_SAMPLE_SIZE = 12 }; /* enough draws that two runs do not agree by chance */

/* Runs it, and names it in any message. */
wb_status wb_run_generator(wb_user_problem *user, wb_generation *generation, wb_instance *instance,
                           wb_error *error);

/* Makes the samples, and fails if they show that families differ in their inputs. */
wb_status wb_take_samples(wb_user_problem *user, wb_error *error);

/* Makes the samples again if that is due. It happens by itself before a generator runs. */
void wb_audit_generators(wb_user_problem *user);

/* The message for a generator that made two things of one recipe. Always WB_BAD_INPUT. */
wb_status wb_not_repeatable(const wb_user_problem *user, wb_error *error);

/* Whether the unit of an instance's work can be stored; it then gets a copy that lasts, or null for
 * "". */
bool wb_keep_work_unit(const char *unit, wb_instance *instance);

/* Sets the descriptor's functions that generators.c has. */
void wb_offer_generators(wb_problem *problem);
