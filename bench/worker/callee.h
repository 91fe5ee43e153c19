/* A user's wb_function, ready to be called: behind an adapter in this process, or in an interpreter
 * that this process has started.
 *
 * Calls come in batches. Each gets arguments of its own, which it may change, and those are made
 * before the clock starts. */
#pragma once

#include <sys/types.h>

#include "bench/worker/function.h"
#include "core/outcome.h"

enum { WB_MOST_CALLS = 128 }; /* in a batch: reading the clock then adds nothing to speak of */

typedef struct wb_callee wb_callee;

/* None of these does anything after a failure. */
struct wb_callee {
    void (*stage)(wb_callee *callee, const wb_instance *const *batch, size_t calls);
    void (*call)(wb_callee *callee);
    const char *(*printed)(wb_callee *callee, size_t call); /* lasts until it is asked again */
    void (*release)(wb_callee *callee);                     /* ends the batch; there need be none */

    wb_function function;
    wb_outcome outcome; /* WB_UNVERIFIED, or how the batch failed */
    wb_error message;

    /* Only of an interpreter: */
    pid_t interpreter;                  /* 0 once it has died */
    void (*forget)(wb_callee *callee);  /* loads the file again, which drops all its state */
    size_t (*trace)(wb_callee *callee); /* `call`, for its objects' peak of bytes; 0 if unknown */
    double seconds, cpu_seconds;        /* of the last batch, by its own clocks */
    double warming_seconds;             /* that its compiler needs at least */
};

/* What stands for a candidate's symbol where it is such a function. `code` is then the library with
 * its adapter, or the command that starts the interpreter. */
const char *wb_callee_address(const wb_function *function, bool interpreted);
bool wb_is_callee_address(const char *symbol);

/* It lasts until the program ends. What it prints is thrown away. */
wb_status wb_callee_open(const char *address, const char *code, wb_callee **callee,
                         wb_error *error);

/* The answer to `instance`, from one call of the last batch. False after a failure, or if what it
 * returned is no answer, which is one. */
bool wb_callee_answer(wb_callee *callee, size_t call, const wb_instance *instance,
                      wb_answer *answer);

/* The two kinds, in adapted.c and interpreter.c, for wb_callee_open. */
wb_status wb_adapted_load(const char *path, wb_callee **callee, wb_error *error);
wb_status wb_interpreter_start(const char *command, wb_callee **callee, wb_error *error);
