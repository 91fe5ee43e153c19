/* A solver in an interpreter. Its driver takes these requests, whose form is in dialogue.h. An
 * instance comes pickled, or as a JSON list of the arguments.
 *
 *     load              Gives the numbers of a wb_greeting.
 *     solve, instance   Gives the seconds of one call, and its answer as wb_read_printed takes it.
 *     expect COUNT      Forgets all instances, and makes room for so many.
 *     hold I, instance  Keeps that as instance I.
 *     prepare I         Makes fresh arguments from instance I, for one of the next three.
 *     setup REPEAT      Gives the seconds of a set-up; with REPEAT, the median if it is short.
 *     call              Gives the seconds of one call.
 *     trace call|setup  Gives the peak of the call's objects, or those that a set-up keeps.
 *     answer            Gives the seconds that the call's answer took to finish itself, and that.
 *     time I N SECONDS  Makes at most N calls, from instance I on, for about so long. Gives "CALLS
 *                       SECONDS CPU", and then the number of an instance and an answer for each
 *                       answer that is not the same as the last one to that instance.
 *     clock             Gives the reading of the clock that times calls, in seconds.
 *     state             Gives a fingerprint of the user's variables.
 *     table             Gives one of the prepared instance's table.
 *     trim              Gives free memory back to the system, so that using it again shows.
 *     forget            Runs the user's file afresh.
 *     fork              Gives 1 if the interpreter can be copied.
 *     listen            Makes it a fork server. Each copy replies as to `load`. */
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
    bool traces;   /* It takes the request `trace`. */
} wb_greeting;

typedef struct {
    wb_dialogue dialogue;
    wb_function function;
    wb_greeting greeting;
    size_t threads; /* that it had once it was loaded */
} wb_interpreter;

/* WB_BAD_INPUT means that the file could not be loaded. */
wb_status wb_await_greeting(wb_dialogue *dialogue, wb_greeting *greeting, wb_error *error);

/* From a worker. It copies that of the fork server, unless that is "" or gone. */
wb_status wb_interpreter_open(wb_interpreter *interpreter, const char *command,
                              const char *fork_server, wb_error *error);

/* Adds an instance to the next message. */
void wb_interpreter_add(wb_interpreter *interpreter, const wb_instance *instance);

/* For the interpreter of a problem in Python: adds the parts that `compare` and `score` take.
 * `instance` may be null. */
void wb_add_answers(wb_dialogue *dialogue, const wb_answer *given, const wb_answer *expected,
                    const wb_instance *instance);
