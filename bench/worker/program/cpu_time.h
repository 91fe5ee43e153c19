/* Inside a worker: the processor time of a solver's calls.
 *
 * That of the calling thread is read around each batch, but only where calls are long enough to
 * wait for anything. That of other threads is read before and after all calls, so what they spend
 * spinning between two calls counts too. */
#pragma once

#include "bench/worker/protocol.h"

/* A call that is shorter than this has been on its core throughout. */
#define WB_SHORTEST_WAIT 2e-5

double wb_own_cpu_seconds(void);

/* The first forgets the calls so far. The second adds the other threads' time since then. */
void wb_cpu_time_start(wb_solver_reply *reply);
void wb_cpu_time_stop(wb_solver_reply *reply);
