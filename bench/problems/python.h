/* A user's problem in Python. The harness keeps one interpreter with the file loaded, in which no
 * solver runs. python.c loads it, python_instances.c has it make, read and write instances, and
 * python_answers.c has it judge answers.
 *
 * It takes these requests, whose form is in dialogue.h. An INSTANCE is the number of its arguments,
 * its pickle, its JSON if JSON is 1, and the unit and the count of its work.
 *
 *     define                                Gives the definition, as JSON.
 *     names, pickle                         Gives the arguments' names, and 1 if a solver has them.
 *     trust, pickle                         Lets `read` load the classes that this has.
 *     generate FAMILY DRAWS SEED JSON, values, recipe
 *                                           Gives an INSTANCE, and the recipe as it turned out.
 *     read STRICT JSON, names, text         Gives an INSTANCE.
 *     file JSON, path                       Gives an INSTANCE.
 *     write, names, pickle                  Gives its text.
 *     show, answer                          Gives its whole text.
 *     compare, given, expected, pickle      Gives agree, close or differ; where; and any two
 *                                           numbers that differ there.
 *     score INDEX, given, expected, pickle  Gives that score. */
#pragma once

#include "bench/problems/user.h"
#include "bench/worker/dialogue.h"

wb_status wb_load_python_problem(const char *word, const char *name, const wb_opening *opening,
                                 const wb_problem **problem, wb_error *error);

/* The rest is shared by those files. */

typedef struct {
    wb_user_problem base;
    wb_dialogue dialogue;
    wb_value_signature values;
    const char *names; /* of the arguments, between spaces */
    bool strict_names; /* They are the problem's own, so a file must use them. */
    bool has_arity;
    size_t loaded_bytes; /* that its interpreter holds to begin with */
    bool with_json;      /* Some solver is in another language. */
} wb_python_problem;

static inline wb_python_problem *wb_python(const wb_problem *problem) {
    return (wb_python_problem *)problem;
}

/* Comes before the words of a request, and starts the interpreter if it is not running. */
wb_status wb_python_ready(wb_python_problem *python, wb_error *error);

/* The limit on memory is beyond what the loaded file takes. A failure is WB_BAD_INPUT, with a
 * message that starts as a sentence about the function would go on; or WB_UNABLE, if it is for lack
 * of memory. */
wb_status wb_python_ask(wb_python_problem *python, double seconds, size_t memory_limit,
                        wb_error *error);

extern const wb_generators wb_python_generators;

/* These set the descriptor's functions that python_instances.c and python_answers.c have. */
void wb_python_offer_instances(wb_problem *problem);
void wb_python_offer_assessments(wb_problem *problem);
