/* A solver in an interpreter. These are the requests that its driver takes, with their results;
 * dialogue.h has their form.
 *
 *     load               the greeting: its process's number, and then as wb_greeting has it
 *     expect COUNT       Forgets all instances, and makes room for so many.
 *     hold I, instance   Keeps that as instance I: pickled, or as a JSON list of the arguments.
 *     prepare I          Makes fresh arguments from instance I, for one of the next three.
 *     setup REPEAT       the seconds of a set-up; with REPEAT, the median of several if it is short
 *     call               the seconds of one call
 *     trace call|setup   the peak of that call's objects, or those that the set-up keeps; 0 if
 * unknown answer             that call's answer, as wb_read_printed takes it time I N SECONDS "DONE
 * SECONDS CPU" of at most N calls, on the instances from I on, within about so long. Then come the
 * number and the answer of each call whose answer is not the last one to its instance. state, table
 * a fingerprint of the user's variables, or of the prepared instance's table forget Runs the user's
 * file afresh. fork               1 if it can be copied; `listen` then makes it a fork server,
 * whose copies reply with a greeting */
#pragma once

#include "bench/worker/dialogue.h"
#include "bench/worker/function.h"

/* Loading a file is off the clock, but must end too. */
#define WB_LOADING_SECONDS 110.0

typedef struct {
    pid_t process;
    double warming_seconds; /* that the interpreter's own compiler needs at least */
    bool has_setup;
    bool compiles; /* It uses a library that compiles code at a first call. */
    bool primed;   /* Its first call was slow, and has been made. */
} wb_greeting;

typedef struct {
    wb_dialogue dialogue;
    wb_function function;
    wb_greeting greeting;
} wb_interpreter;

/* WB_BAD_INPUT means that the file could not be loaded. */
wb_status wb_await_greeting(wb_dialogue *dialogue, wb_greeting *greeting, wb_error *error);

/* From a worker. It copies that of the fork server, unless that is "" or gone. */
wb_status wb_interpreter_open(wb_interpreter *interpreter, const char *command,
                              const char *fork_server, wb_error *error);

/* Adds the request `hold`. */
void wb_interpreter_hold(wb_interpreter *interpreter, size_t index, const wb_instance *instance);

/* For the interpreter of a problem in Python: adds the parts that `compare` and `score` take.
 * `instance` may be null. */
void wb_add_answers(wb_dialogue *dialogue, const wb_answer *given, const wb_answer *expected,
                    const wb_instance *instance);
