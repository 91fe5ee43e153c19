/* The harness's side of the protocol: finding the worker program, and having it do one job under a
 * deadline and a memory cap. */
#pragma once

#include "bench/worker/last_words.h"
#include "bench/worker/protocol.h"

/* A problem's own code may always take this long, however short the solvers' timeout is. */
#define WB_OWN_CODE_SECONDS 5.0

/* Starts as {0}. Its process is started by the first job, and again after one has ended it. */
typedef struct {
    wb_process process;
    int socket;
    bool sent_ahead;    /* It has its next job already. */
    bool has_begun;     /* its last job */
    wb_stage stage;     /* that this has reached */
    bool has_solved;    /* some code of a solver's has run in it */
    size_t table_bytes; /* that set-ups have added to it */
} wb_worker;

/* The first eight hold for the process, and so count only when it is started. */
typedef struct {
    const int *arrays;             /* the memory file, or null */
    bool deep_stack;               /* for code that may recurse */
    bool counted;                  /* by Valgrind, so nothing that varies may be loaded */
    bool metered;                  /* with walkbench-meter.so, unless a sanitizer has the heap */
    bool bound;                    /* no first call of a library's function pays for finding it */
    bool judged;                   /* ONLINE_JUDGE is set in its environment */
    const char *sanitizer_runtime; /* or null */
    const char *wrapper;           /* a command that runs the worker, or null */
    double seconds;                /* for each stage of the work */
    size_t memory_limit, allowed_bytes; /* it is stopped past their sum; messages name the first */
} wb_call;

/* How a job ended. */
typedef struct {
    wb_outcome outcome; /* WB_UNVERIFIED if there is a reply; otherwise the worker is over */
    wb_error note;
} wb_ending;

/* A job's message, with the two parts that all have. */
wb_message wb_job_message(const wb_job *job, const char *problem);

/* `reply` needs freeing. Fails only if no worker can be started. */
wb_status wb_worker_call(wb_worker *worker, const wb_call *call, const wb_message *job,
                         wb_message *reply, wb_ending *ending, wb_error *error);

/* Sends a running worker the job that wb_worker_call is about to be given. */
void wb_worker_send_ahead(wb_worker *worker, const wb_message *job);

/* The next job gets a fresh process. */
void wb_worker_stop(wb_worker *worker);

/* Finds the worker program, beside this one in a build tree or under libexec when installed, and
 * holds on to it. A build or an upgrade from then on does not change what runs. */
void wb_worker_hold(void);

/* The path by which to start that program. */
wb_status wb_worker_path(const char **path, wb_error *error);

/* How the harness starts an interpreter, so that it is as one that a worker starts. */
wb_launch wb_interpreter_launch(bool judged);

/* Puts before the note of a failure which stage that came in, unless it is the call. */
void wb_name_stage(wb_stage stage, wb_error *note);

/* Tells how a process ended that gave no answer, quoting the most telling of its `messages`. */
wb_ending wb_ending_of(const wb_call *call, wb_event event, int exit_code, int signal,
                       const char *messages);
