/* The jobs that take times. Each has a fresh worker to itself. */
#pragma once

#include "bench/worker/program/runner.h"

/* For wb_time_calls, where all the calls have to be made. */
#define WB_NO_TIME_LIMIT 1e6

/* A job, with what its message brought. */
typedef struct {
    const wb_job *job;
    const char *problem;
    wb_message *message;
    wb_instances instances;
} wb_task;

/* Opens the solver of one side, in memory that `random` lays out, with its verified answers. */
wb_runner *wb_timed_runner(const wb_task *task, size_t side, wb_random *random,
                           wb_solver_reply *reply);

/* One call that finds no state but the primer's: in a copy of this process, or after an interpreter
 * has loaded the file again. */
void wb_call_afresh(const wb_task *task, size_t side, wb_runner *runner, double *seconds);

/* Makes `calls` calls in the way that the job asks for, and returns the seconds of one. Where the
 * work between calls is far more than they are, it stops after `most_seconds` in all. */
double wb_time_calls(const wb_task *task, size_t side, wb_runner *runner, uint64_t calls,
                     double most_seconds);

void wb_time_alone(const wb_task *task, wb_solver_reply *reply);
void wb_time_unseen(const wb_task *task, wb_solver_reply *reply, wb_buffer *answers);
void wb_mark_calls(const wb_task *task, wb_solver_reply *reply); /* for WB_JOB_COUNT */
