/* Inside a worker: signs that the machine had other work to do while a solver was timed. */
#pragma once

#include <sys/types.h>

/* A share of time without a core is kept below this, as times are divided by the rest. */
#define WB_MOST_QUEUED 0.99

/* The seconds of a fixed piece of work, which tell how fast the machine is at the moment. */
double wb_pace(void);

/* The same on the core where a process has last run, or here for the process 0. */
double wb_pace_beside(pid_t process);

/* How long the main thread of a process has been ready to run, and had no core. The process 0 is
 * this one. It is 0 if the system does not tell. */
double wb_seconds_queued(pid_t process);

/* The share of the time for which a process that only computes would now have no core. It takes a
 * few time slices. */
double wb_queued_share_now(void);
